//go:build cgo && !nogui

package device

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/gen2brain/malgo"

	"woodshed/engine/audio"
)

// periods is how many parts the buffer is filled in.
const periods = 2

var errNoDevice = errors.New("no audio device was found")

// backends lists the systems to try, in order. miniaudio's own list ends in a device
// that plays nothing, which would hide that there is no sound.
func backends() []malgo.Backend {
	switch runtime.GOOS {
	case "windows":
		return []malgo.Backend{malgo.BackendWasapi, malgo.BackendDsound, malgo.BackendWinmm}
	case "darwin":
		return []malgo.Backend{malgo.BackendCoreaudio}
	}
	return []malgo.Backend{malgo.BackendPulseaudio, malgo.BackendAlsa, malgo.BackendJack}
}

// system is a connection to the first sound system that answers, and its devices.
type system struct {
	*malgo.AllocatedContext
	backend malgo.Backend
	devices []malgo.DeviceInfo
}

func connect() (*system, error) {
	quieten()
	for _, backend := range backends() {
		context, err := malgo.InitContext([]malgo.Backend{backend}, malgo.ContextConfig{ThreadPriority: malgo.ThreadPriorityRealtime}, nil)
		if err != nil {
			continue
		}
		s := &system{AllocatedContext: context, backend: backend}
		if s.devices, err = context.Devices(malgo.Playback); err != nil {
			s.close()
			return nil, fmt.Errorf("the audio devices cannot be listed: %w", err)
		}
		return s, nil
	}
	return nil, errNoDevice
}

func (s *system) close() {
	_ = s.Uninit() // fails only for a context that was never made
	s.Free()
}

// List returns the names of the playback devices.
func List() ([]string, error) {
	s, err := connect()
	if err != nil {
		return nil, err
	}
	defer s.close()
	names := make([]string, len(s.devices))
	for i, d := range s.devices {
		names[i] = d.Name()
	}
	return names, nil
}

type output struct {
	name   string
	held   int
	system *system
	device *malgo.Device
}

// Open is an audio.Opener.
func Open(r audio.Request) (audio.Output, error) {
	s, err := connect()
	if err != nil {
		return nil, err
	}
	config := malgo.DefaultDeviceConfig(malgo.Playback)
	config.Playback.Format, config.Playback.Channels, config.SampleRate = malgo.FormatF32, 2, audio.SampleRate
	config.PeriodSizeInFrames, config.Periods = uint32(r.Buffer/periods), periods
	// Periods of a fixed size would pass through one more buffer.
	config.NoFixedSizedCallback, config.NoPreSilencedOutputBuffer = 1, 1
	config.Alsa.NoMMap = 1
	config.Pulse.StreamNamePlayback = "Woodshed"

	o := &output{name: "Default device", held: r.Buffer, system: s}
	if s.backend == malgo.BackendPulseaudio {
		o.held /= periods // miniaudio has the server keep just one period filled
	}
	var pinned runtime.Pinner
	defer pinned.Unpin()
	for _, d := range s.devices {
		if d.Name() == r.Name {
			id := new(d.ID)
			pinned.Pin(id)
			o.name, config.Playback.DeviceID = r.Name, unsafe.Pointer(id)
			break
		}
		if d.IsDefault != 0 {
			o.name = d.Name()
		}
	}
	o.device, err = malgo.InitDevice(s.Context, config, malgo.DeviceCallbacks{
		Data: func(out, _ []byte, frames uint32) {
			r.Fill(unsafe.Slice((*audio.Frame)(unsafe.Pointer(unsafe.SliceData(out))), frames))
		},
		Stop: r.Stopped,
	})
	if err != nil {
		s.close()
		if config.Playback.DeviceID == nil {
			return nil, errNoDevice
		}
		return nil, fmt.Errorf("%s cannot be opened: %w", o.name, err)
	}
	if err := o.device.Start(); err != nil {
		o.Close()
		return nil, fmt.Errorf("%s cannot be started: %w", o.name, err)
	}
	return o, nil
}

func (o *output) Name() string { return o.name }

func (o *output) Held() int { return o.held }

func (o *output) Close() {
	o.device.Uninit()
	o.system.close()
}
