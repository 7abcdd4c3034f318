package cli

import (
	"woodshed/charts"
	"woodshed/charts/formats"
)

type convertCommand struct {
	In  string `arg:"" help:"A chart file."`
	Out string `arg:"" help:"The file to write. Its extension picks the format."`
	chartFlags
}

func (c *convertCommand) Run(console *Console) error {
	file, chosen, err := c.openAll(console, c.In)
	if err != nil {
		return err
	}
	out, err := formats.Prepare(file, c.Out, chosen)
	if err != nil {
		return err
	}
	for _, loss := range out.Losses {
		console.warn([]charts.Problem{{File: out.Path, Message: loss}})
	}
	return out.Write()
}
