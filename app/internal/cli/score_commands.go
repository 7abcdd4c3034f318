package cli

type scoreCommands struct {
	Score   scoreCommand    `cmd:"" help:"Judge a replay, an osu! .osr or a CSV of key edges against a chart."`
	History historyCommands `cmd:"" help:"Take laps and replays out of your history."`
}
