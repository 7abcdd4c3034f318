package codec

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"woodshed/charts"
)

// Problemf returns a problem with a whole file.
func Problemf(path, format string, args ...any) charts.Problem {
	return charts.Problem{File: path, Message: fmt.Sprintf(format, args...)}
}

// CausedProblem is a charts.Problem that errors.Is can also match by its cause.
type CausedProblem struct {
	charts.Problem
	Cause error
}

func (p CausedProblem) Unwrap() []error { return []error{p.Problem, p.Cause} }

// FileProblem words an error of the operating system, naming only the user's path.
func FileProblem(path, what string, err error) error {
	cause := err
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		cause = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		cause = linkErr.Err
	}
	return CausedProblem{Problem: Problemf(path, "%s: %v", what, cause), Cause: err}
}
