package studio

import (
	"fmt"
	"strings"
	"time"

	"woodshed/charts"
)

// Tone is how serious a notice is.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Warning
	Failure
)

// Notice is a message that is shown for a while without taking the keyboard.
type Notice struct {
	Text  string
	Tone  Tone
	until time.Duration
}

// keptNotices is how many warnings and failures can be looked at again.
const keptNotices = 500

// Tell shows a short message.
func (s *Studio) Tell(text string) { s.notify(text, Plain) }

// Warn shows warnings, and keeps them in the list of messages.
func (s *Studio) Warn(problems ...charts.Problem) {
	for _, p := range problems {
		s.notify(p.Error(), Warning)
	}
	if len(problems) > 1 {
		s.notice.Text = fmt.Sprintf("%s (and %d more in Help > Messages)", problems[0].Error(), len(problems)-1)
	}
}

// Refuse shows why something small was not done, without taking the keyboard.
// It does nothing if err is nil.
func (s *Studio) Refuse(err error) {
	if err != nil {
		s.notify(err.Error(), Failure)
	}
}

// Fail shows an error that the user must see, on a form. It does nothing if err is nil.
func (s *Studio) Fail(err error) {
	if err == nil {
		return
	}
	s.keep(err.Error())
	s.Ask(&Form{Title: "That did not work", Fields: []*Field{Report(err.Error())}, Wide: true})
}

// Notice returns the message to show now; its text is empty if there is none.
func (s *Studio) Notice() Notice {
	if s.now > s.notice.until {
		return Notice{}
	}
	return s.notice
}

func (s *Studio) notify(text string, tone Tone) {
	stay := 4 * time.Second
	if tone != Plain {
		stay *= 2
		s.keep(text)
	}
	text, _, _ = strings.Cut(text, "\n")
	s.notice = Notice{text, tone, s.now + stay}
}

func (s *Studio) keep(text string) {
	s.messages = append(s.messages[max(len(s.messages)-keptNotices+1, 0):], text)
	if s.config.Log != nil {
		fmt.Fprintln(s.config.Log, text)
	}
}

func (s *Studio) showMessages() {
	form := &Form{Title: "Messages", Fields: []*Field{Report(s.messages...)}, Wide: true}
	if len(s.messages) == 0 {
		form.Text, form.Fields = "Warnings and errors are kept here. There have been none.", nil
	}
	s.Ask(form)
}
