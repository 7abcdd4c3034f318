package scripts

import (
	"bytes"
	"fmt"
	"sync"
)

// consoleSize is how many bytes of output are kept.
const consoleSize = 32 << 10

// Console holds the end of what scripts have printed. Any goroutine may use it.
type Console struct {
	mu   sync.Mutex
	text []byte
}

// Write implements io.Writer.
func (c *Console) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.text = append(c.text, text[max(len(text)-consoleSize, 0):]...); len(c.text) > 2*consoleSize {
		kept := c.text[len(c.text)-consoleSize:]
		c.text = bytes.Clone(kept[bytes.IndexByte(kept, '\n')+1:])
	}
	return len(text), nil
}

// String returns what is kept.
func (c *Console) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.text)
}

func (c *Console) begin(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = fmt.Appendf(nil, "— "+format+"\n", args...)
}
