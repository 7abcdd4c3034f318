package studio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"
)

// Job is work on another goroutine. The status bar shows one that has a title once
// it has run for a moment, with its progress and a way to cancel it.
type Job struct {
	Title   string
	Firm    bool   // it cannot be cancelled, and its result is taken in even as the studio closes
	Finally func() // if set, is called on the main thread however the job ends
	ctx     context.Context
	cancel  context.CancelFunc
	started time.Duration
	share   atomic.Uint64
	ended   bool
}

// Context ends when the job is cancelled or the studio closes.
func (j *Job) Context() context.Context { return j.ctx }

// Cancel stops the job, and drops its result. It does nothing to a nil job.
func (j *Job) Cancel() {
	if j != nil && !j.Firm {
		j.cancel()
	}
}

// Running reports whether the job has yet to end. A nil job has ended.
func (j *Job) Running() bool { return j != nil && !j.ended }

// Report says what share of the work is done. Any goroutine may call it.
func (j *Job) Report(share float64) { j.share.Store(math.Float64bits(share)) }

// Progress returns the share last reported.
func (j *Job) Progress() float64 { return math.Float64frombits(j.share.Load()) }

// Try runs work on another goroutine, and then done on the main thread, unless the
// job was cancelled. Work must touch nothing of the studio but what it was handed.
func Try[T any](s *Studio, title string, work func(*Job) (T, error), done func(T, error)) *Job {
	job := &Job{Title: title, started: s.now}
	job.ctx, job.cancel = context.WithCancel(s.ctx)
	s.jobs = append(s.jobs, job)
	s.working.Go(func() {
		defer s.passPanic()
		result, err := work(job)
		s.Post(func() {
			defer job.end()
			s.jobs, job.ended = slices.DeleteFunc(s.jobs, func(j *Job) bool { return j == job }), true
			if job.ctx.Err() == nil || job.Firm {
				done(result, err)
			}
		})
	})
	return job
}

func (j *Job) end() {
	j.cancel()
	if finally := j.Finally; finally != nil {
		j.Finally = nil // whoever keeps the job must not keep all that this has captured
		finally()
	}
}

// Go is Try for work whose error is shown to the user, in place of a call of done.
// That may be nil.
func Go[T any](s *Studio, title string, work func(*Job) (T, error), done func(T)) *Job {
	return Try(s, title, work, func(result T, err error) {
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.Fail(err)
		case done != nil:
			done(result)
		}
	})
}

// Background is Go for work that has no result, and that must not be cancelled.
// done may be nil.
func (s *Studio) Background(title string, work func() error, done func()) {
	Go(s, title, func(*Job) (struct{}, error) { return struct{}{}, work() }, func(struct{}) {
		if done != nil {
			done()
		}
	}).Firm = true
}

// passPanic raises a job's panic again on the main thread, which alone can put the
// journal in order before the program ends.
func (s *Studio) passPanic() {
	if cause := recover(); cause != nil {
		text := fmt.Sprintf("%v\n\nin a background job:\n%s", cause, debug.Stack())
		s.Post(func() { panic(text) })
	}
}

// SlowJob returns a titled job that has run long enough to be shown, or nil.
func (s *Studio) SlowJob() *Job {
	for _, j := range s.jobs {
		if j.Title != "" && j.ctx.Err() == nil && s.now-j.started > 300*time.Millisecond {
			return j
		}
	}
	return nil
}

// Busy reports whether any job is running.
func (s *Studio) Busy() bool { return len(s.jobs) > 0 }
