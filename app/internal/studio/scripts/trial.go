package scripts

import (
	"context"
	"fmt"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/words"
	"woodshed/engine/judge"
	"woodshed/plugins"
)

// trialLaps is how many laps a drill gets on the Scripts screen.
const trialLaps = 30

// Simulate runs a drill in a simulation, or has the player play one lap under rules and prints its score.
func Simulate(ctx context.Context, sim plugins.Simulation, p *plugins.Plugin, setting plugins.Setting) error {
	if p.Kind == plugins.Drill {
		return sim.Run(ctx, p, setting)
	}
	sim.Rules, sim.Values, sim.Laps = p, setting.Values, 1
	sim.Ended = func(_ judge.Lap, rules judge.Rules, score judge.Score) {
		fmt.Fprintf(sim.Out, "%s %s, %.0f points\n", words.Percent(score.Accuracy), score.Grade, score.Points)
		for i, tier := range rules.Tiers {
			fmt.Fprintf(sim.Out, "%s: %d\n", tier.Name, score.Counts[i])
		}
	}
	return sim.Play(ctx, setting)
}

func (x *Scripts) askTrial(p *plugins.Plugin) {
	player := studio.Choice("Simulated player", "perfect", "perfect", "sloppy")
	if x.sloppy {
		player.Value = "sloppy"
	}
	more := []*studio.Field{player}
	if p.Kind == plugins.Macro {
		more = nil
	}
	x.ask(p, "Try", more, func(j job) {
		x.sloppy = player.Value == "sloppy"
		x.try(j)
	})
}

// try runs a plugin on the open chart, and changes nothing but the console.
func (x *Scripts) try(j job) {
	s, setting, selection, rules := x.studio, x.setting(j), x.selection(), x.practice.RulesName()
	sim := plugins.Simulation{Section: s.Section(), Rate: s.Rate(), Values: s.PluginValues(rules), Laps: trialLaps, Out: &x.Console}
	if x.sloppy {
		sim.Player = plugins.SloppyPlayer()
	}
	x.trial.Cancel()
	x.Console.begin("%s on %s, seed %d", j.plugin.Name, s.SongName(), j.seed)
	x.fault = nil
	x.trial = studio.Go(s, "Trying "+j.plugin.Name, func(work *studio.Job) (failure, _ error) {
		if j.plugin.Kind == plugins.Macro {
			return x.tryMacro(work.Context(), j.plugin, setting, selection), nil
		}
		if j.plugin.Kind == plugins.Drill {
			if sim.Rules, failure = setting.Catalog.Find(rules, plugins.Rules); failure != nil {
				return failure, nil
			}
			sim.Values = sim.Rules.Accepted(sim.Values)
		}
		return Simulate(work.Context(), sim, j.plugin, setting), nil
	}, func(failure error) {
		if x.failed(failure); failure == nil {
			fmt.Fprintln(&x.Console, "— done")
		}
	})
}

// tryMacro runs on a job's goroutine.
func (x *Scripts) tryMacro(ctx context.Context, p *plugins.Plugin, setting plugins.Setting, selection plugins.Selection) error {
	edit, err := plugins.RunMacro(ctx, p, setting, selection, &x.Console)
	if err != nil {
		return err
	}
	for _, finding := range edit.Findings {
		fmt.Fprintln(&x.Console, Describe(finding))
	}
	fmt.Fprintf(&x.Console, "— the chart's %d notes would be %d\n", len(setting.Chart.Notes), len(edit.Notes))
	return nil
}
