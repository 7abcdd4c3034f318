package studio

import (
	"math"
	"strconv"

	"woodshed/app/internal/words"
	"woodshed/plugins"
)

// ParamFields returns a field for each of a plugin's parameters, showing the given
// value or else the default. The function reads them back, checked.
func ParamFields(p *plugins.Plugin, given map[string]string) ([]*Field, func() (map[string]string, error)) {
	const mostSteps = 40 // past which a number is easier to type than to slide to
	fields := make([]*Field, len(p.Params))
	for i, param := range p.Params {
		value := param.Default
		if text, ok := given[param.Name]; ok {
			if parsed, err := param.Parse(text); err == nil {
				value = parsed
			}
		}
		switch {
		case param.Type == plugins.Bool:
			fields[i] = Switch(param.Label, value == "true")
		case param.Type == plugins.Choice:
			fields[i] = Choice(param.Label, value, param.Options...)
		case param.Type == plugins.Int && param.Max-param.Min <= mostSteps:
			level, _ := strconv.ParseFloat(value, 64) // Parse wrote it
			fields[i] = Slider(param.Label, level, param.Min, param.Max, 1, "")
		default:
			if fields[i] = Text(param.Label, value); param.Type != plugins.Text && !math.IsInf(param.Max, 0) {
				fields[i].Unit = words.Number(param.Min) + " to " + words.Number(param.Max)
			}
		}
	}
	return fields, func() (map[string]string, error) {
		values := map[string]string{}
		for i, param := range p.Params {
			values[param.Name] = fields[i].Value
			if n, err := fields[i].Number(); err == nil && param.Type == plugins.Float {
				values[param.Name] = strconv.FormatFloat(n, 'f', -1, 64)
			}
		}
		return p.Values(values)
	}
}
