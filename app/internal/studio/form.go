package studio

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"woodshed/app/internal/paint"
)

// Form is a dialog, as data. The window draws the topmost, and shows changes to
// its text and its fields' values and options as they are made.
type Form struct {
	Title   string
	Text    string // shown above the fields
	Fields  []*Field
	Buttons []Button // Enter presses the first; a Cancel or Close is added
	Error   string   // shown below the fields
	Wide    bool
	Aside   bool // it stands at the right, and leaves the notefield in view
	// Cancel is the label of the button that dismisses the form, if not the usual.
	Cancel string
	// Picture, if set, is drawn each frame in an area PictureHeight high.
	Picture       func(*paint.Scene)
	PictureHeight float32
	// Key, if set, sees each keystroke first, and reports whether it took it.
	Key    func(Keystroke) bool
	Frame  func() // if set, is called each frame while the form is on top
	Closed func() // if set, is called however the form closes
}

// Button is a way to finish a form. An error from Run keeps the form open and is
// shown on it.
type Button struct {
	Label string
	Run   func() error
	Stays bool // the form stays open
}

// FieldKind is the control that a field is shown as.
type FieldKind uint8

// The kinds of field.
const (
	TextField   FieldKind = iota
	ChoiceField           // one of Options, from a drop-down
	SwitchField           // "true" or "false"
	SliderField           // a number from Min to Max
	ListField             // a row of Rows: its index, or ""; Up and Down move in it from any field
	ReportField           // lines of text to read
)

// Field is one value on a form.
type Field struct {
	Kind           FieldKind
	Label, Hint    string
	Value          string
	Options        []string
	Rows           []Row
	Min, Max, Step float64
	Unit           string
	// Changed, if set, is called when the user changes the value.
	Changed func()
	// Instant makes a click on a row of a list press the first button.
	Instant bool
}

// Row is a line of a list, with a detail at its right.
type Row struct{ Text, Detail string }

// Text returns a field for typing in.
func Text(label, value string) *Field { return &Field{Label: label, Value: value} }

// Choice returns a field that is one of the options.
func Choice(label, value string, options ...string) *Field {
	return &Field{Kind: ChoiceField, Label: label, Value: value, Options: options}
}

// Switch returns a field that is on or off.
func Switch(label string, on bool) *Field {
	return &Field{Kind: SwitchField, Label: label, Value: strconv.FormatBool(on)}
}

// Slider returns a field for a number in a range.
func Slider(label string, value, low, high, step float64, unit string) *Field {
	return &Field{Kind: SliderField, Label: label, Value: FormatNumber(value), Min: low, Max: high, Step: step, Unit: unit}
}

// List returns a field of rows, with the first chosen.
func List(rows []Row) *Field {
	f := &Field{Kind: ListField}
	f.SetRows(rows)
	return f
}

// Report returns a field of lines to read.
func Report(lines ...string) *Field {
	return &Field{Kind: ReportField, Value: strings.Join(lines, "\n")}
}

// FormatNumber writes a number with up to six decimals and no trailing zeros.
func FormatNumber(n float64) string { return strconv.FormatFloat(math.Round(n*1e6)/1e6, 'f', -1, 64) }

// Set changes the value as the user does.
func (f *Field) Set(value string) {
	if value == f.Value {
		return
	}
	if f.Value = value; f.Changed != nil {
		f.Changed()
	}
}

// SetRows replaces the rows of a list, and chooses the first.
func (f *Field) SetRows(rows []Row) {
	if f.Rows, f.Value = rows, "0"; len(rows) == 0 {
		f.Value = ""
	}
}

// On reports whether a switch is on.
func (f *Field) On() bool { return f.Value == "true" }

// Index returns the chosen row of a list or option of a choice, or -1.
func (f *Field) Index() int {
	if f.Kind == ChoiceField {
		return slices.Index(f.Options, f.Value)
	}
	if i, err := strconv.Atoi(f.Value); err == nil && i < len(f.Rows) {
		return i
	}
	return -1
}

// Number returns the value as a number. A decimal comma counts as a point.
func (f *Field) Number() (float64, error) {
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(f.Value), ",", ".", 1), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, fmt.Errorf("%s: %q is not a number", f.Label, f.Value)
	}
	return n, nil
}

// Level returns the value of a slider.
func (f *Field) Level() float64 {
	n, _ := f.Number() // a slider holds nothing else
	return n
}

// Ask opens a form on top of any other, and pauses a lap.
func (s *Studio) Ask(f *Form) {
	s.ReleaseAll()
	s.each(func(p *Part) func() { return p.Interrupted })
	s.forms = append(s.forms, f)
}

// Form returns the form on top, or nil.
func (s *Studio) Form() *Form {
	if len(s.forms) == 0 {
		return nil
	}
	return s.forms[len(s.forms)-1]
}

// Submit presses a button of a form.
func (s *Studio) Submit(f *Form, b Button) {
	if f.Error = ""; b.Run != nil {
		if err := b.Run(); err != nil {
			f.Error = err.Error()
			return
		}
	}
	if !b.Stays {
		s.Dismiss(f)
	}
}

// Accept presses the first button of a form, or closes one that has none.
func (s *Studio) Accept(f *Form) {
	if len(f.Buttons) == 0 {
		s.Dismiss(f)
		return
	}
	s.Submit(f, f.Buttons[0])
}

// Dismiss closes a form, if it is open.
func (s *Studio) Dismiss(f *Form) {
	if i := slices.Index(s.forms, f); i >= 0 {
		if s.forms = slices.Delete(s.forms, i, i+1); f.Closed != nil {
			f.Closed()
		}
	}
}

func (s *Studio) pressInForm(f *Form, k Keystroke) {
	if f.Key != nil && f.Key(k) {
		return
	}
	switch step := map[string]int{"up": -1, "down": 1, "pageup": -8, "pagedown": 8}[string(k.Key)]; {
	case step != 0:
		if i := slices.IndexFunc(f.Fields, func(f *Field) bool { return f.Kind == ListField }); i >= 0 && len(f.Fields[i].Rows) > 0 {
			list := f.Fields[i]
			list.Set(strconv.Itoa(min(max(list.Index()+step, 0), len(list.Rows)-1)))
		}
	case k.Repeat:
	case k.Key == "escape":
		s.Dismiss(f)
	case k.Key == "enter" || k.Key == "kpenter":
		s.Accept(f)
	}
}
