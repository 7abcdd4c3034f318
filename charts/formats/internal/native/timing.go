package native

import (
	"woodshed/charts"
	"woodshed/charts/formats/internal/codec"
)

type timing struct {
	Offset     float64  `json:"offset_ms"`
	Tempos     []tempo  `json:"tempos,omitzero"`
	Stops      []pause  `json:"stops,omitzero"`
	Delays     []pause  `json:"delays,omitzero"`
	Warps      []span   `json:"warps,omitzero"`
	Fakes      []span   `json:"fakes,omitzero"`
	Signatures []span   `json:"signatures,omitzero"`
	Scrolls    []scroll `json:"scrolls,omitzero"`
	Speeds     []speed  `json:"speeds,omitzero"`
}

type tempo struct {
	Beat  charts.Beat `json:"beat"`
	BPM   float64     `json:"bpm"`
	Nudge float64     `json:"nudge_ms,omitzero"`
}

type pause struct {
	Beat   charts.Beat `json:"beat"`
	Length float64     `json:"length_ms"`
}

type span struct {
	Beat   charts.Beat `json:"beat"`
	Length charts.Beat `json:"length"`
}

type scroll struct {
	Beat   charts.Beat `json:"beat"`
	Factor float64     `json:"factor"`
}

type speed struct {
	Beat      charts.Beat `json:"beat"`
	Factor    float64     `json:"factor"`
	Ramp      float64     `json:"ramp,omitzero"`
	InSeconds bool        `json:"in_seconds,omitzero"`
}

func storeTiming(t charts.Timing) timing {
	storePause := func(p charts.Pause) pause { return pause{p.Beat, p.Length.Millis()} }
	storeSpan := func(s charts.Span) span { return span(s) }
	return timing{
		Offset:     t.Offset.Millis(),
		Tempos:     codec.Map(t.Tempos, func(c charts.Tempo) tempo { return tempo{c.Beat, c.BPM, c.Nudge.Millis()} }),
		Stops:      codec.Map(t.Stops, storePause),
		Delays:     codec.Map(t.Delays, storePause),
		Warps:      codec.Map(t.Warps, storeSpan),
		Fakes:      codec.Map(t.Fakes, storeSpan),
		Signatures: codec.Map(t.Signatures, func(s charts.Signature) span { return span(s) }),
		Scrolls:    codec.Map(t.Scrolls, func(s charts.Scroll) scroll { return scroll(s) }),
		Speeds:     codec.Map(t.Speeds, func(s charts.Speed) speed { return speed(s) }),
	}
}

func (t timing) load() charts.Timing {
	loadPause := func(p pause) charts.Pause { return charts.Pause{Beat: p.Beat, Length: charts.Millis(p.Length)} }
	loadSpan := func(s span) charts.Span { return charts.Span(s) }
	return charts.Timing{
		Offset: charts.Millis(t.Offset),
		Tempos: codec.Map(t.Tempos, func(c tempo) charts.Tempo {
			return charts.Tempo{Beat: c.Beat, BPM: c.BPM, Nudge: charts.Millis(c.Nudge)}
		}),
		Stops:      codec.Map(t.Stops, loadPause),
		Delays:     codec.Map(t.Delays, loadPause),
		Warps:      codec.Map(t.Warps, loadSpan),
		Fakes:      codec.Map(t.Fakes, loadSpan),
		Signatures: codec.Map(t.Signatures, func(s span) charts.Signature { return charts.Signature(s) }),
		Scrolls:    codec.Map(t.Scrolls, func(s scroll) charts.Scroll { return charts.Scroll(s) }),
		Speeds:     codec.Map(t.Speeds, func(s speed) charts.Speed { return charts.Speed(s) }),
	}
}
