package charts

// Limits on what is opened and saved. Input past one is refused by name.
const (
	MaxFileSize = 64 << 20           // bytes in a chart file
	MaxNotes    = 250_000            // notes in a chart
	MaxLength   = 12 * 3600 * Second // song time that a chart spans
	MaxLanes    = 18                 // lanes in a layout
	MaxNesting  = 100                // depth of any nested structure in a file
)
