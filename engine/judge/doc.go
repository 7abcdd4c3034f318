// Package judge turns notes, rules and key edges into judgements.
//
// It is pure: it reads no clock and starts no goroutine, and its results do not
// depend on how often it is advanced. So a live lap and its Replay always score
// the same, and a replay can be judged again under other Rules.
package judge
