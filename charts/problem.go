package charts

import "fmt"

// Problem is something wrong at a place in a user's file: an error when it is
// returned as one, and otherwise a warning.
type Problem struct {
	File    string
	Line    int    // from 1, or 0 when it concerns the whole file
	Message string // what is wrong, and what to do
}

// Error writes the problem as file:line: message.
func (p Problem) Error() string {
	switch {
	case p.File == "":
		return p.Message
	case p.Line == 0:
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}
