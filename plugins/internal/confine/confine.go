// Package confine has the operating system hold a plugin's process to its limits.
//
// The host calls Start, and the child calls Self and ProcessorTime.
package confine
