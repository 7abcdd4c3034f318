package practice

import (
	"time"

	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/charts"
)

const (
	// settleTime is how long a new rate or section must stand before the lap starts
	// again with it, so that a drag or a run of key presses is one change.
	settleTime = 350 * time.Millisecond
	// queueAhead is how long before its end a seamless lap is given the next.
	queueAhead = 3 * time.Second
)

// loop is the plain loop: the section again and again, or the whole chart once.
type loop struct {
	running   bool
	lap       *Lap // the last to be ordered, whose end alone is heeded
	resting   bool
	restStart time.Duration
	wanted    studio.Steady[choices]
	applied   choices
}

// choices are those that take effect without waiting for the next lap.
type choices struct {
	rate     charts.Rate
	section  charts.Section
	autoplay bool
}

func (p *Practice) choices() choices {
	return choices{p.studio.Rate(), p.studio.Section(), p.Autoplay}
}

func (p *Practice) repeats() bool { return p.studio.Marked() || p.Overrides.Loop }

func (p *Practice) beginLoop() {
	if len(p.studio.Song().Chart().In(p.Order().Section)) == 0 {
		p.studio.Tell("There are no notes here to practise. Mark another section, or add some in Edit.")
		return
	}
	p.loop = loop{running: true}
	p.playLoop(false)
}

func (p *Practice) playLoop(seamless bool) {
	l, order := &p.loop, p.Order()
	order.Seamless = seamless
	order.Ended = func(lap *Lap) {
		if lap == l.lap {
			l.running, l.resting, l.restStart = lap.Result.Finished && p.repeats(), true, p.studio.Elapsed()
		}
	}
	l.lap, l.resting, l.applied = &Lap{Order: order}, false, p.choices()
	p.play(l.lap)
}

func (p *Practice) stepLoop() {
	l, settings := &p.loop, p.studio.Settings().Practice
	if !l.running || p.waiting != nil {
		return
	}
	wanted := p.choices()
	stood := l.wanted.For(p.studio, wanted)
	switch {
	case p.paused:
		l.restStart = p.studio.Elapsed()
	case l.resting:
		if settings.Seamless || (p.studio.Elapsed()-l.restStart).Seconds() >= settings.Rest {
			p.playLoop(false)
		}
	case p.lap == nil:
	case wanted != l.applied && stood >= settleTime:
		former, timeline := l.applied, p.lap.timeline
		inside := p.lap.now >= timeline.TimeAt(wanted.section.From) && p.lap.now < timeline.TimeAt(wanted.section.To)
		if l.applied = wanted; !inside || former.rate != wanted.rate || former.autoplay != wanted.autoplay || former.section.To != wanted.section.To {
			p.playLoop(false)
		}
	case settings.Seamless && p.repeats() && p.next == nil && l.lap == p.lap:
		if _, to := p.lap.Run.Span(); p.lap.Rate.Real(to-p.lap.now) < queueAhead {
			p.playLoop(true)
		}
	}
}

func (p *Practice) askLoop() {
	s := p.studio
	countIn := studio.Bind(s, studio.Slider("Bars of count-in", 0, 0, store.MaxCountIn, 1, ""), func(c *store.Settings) *int { return &c.Practice.CountIn })
	countIn.Hint = "With none, a lap starts with three seconds of the music before it."
	s.Ask(&studio.Form{Title: "Count-in and rest", Fields: []*studio.Field{
		countIn,
		studio.Bind(s, studio.Slider("Rest between laps", 0, 0, 10, 0.5, "s"), func(c *store.Settings) *float64 { return &c.Practice.Rest }),
		s.BoundSwitch("Loop with no gap", func(c *store.Settings) *bool { return &c.Practice.Seamless }),
	}})
}
