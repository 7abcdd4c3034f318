//go:build cgo && !nogui

package device

/*
#cgo linux LDFLAGS: -ldl
#ifdef __linux__
#include <dlfcn.h>

static void ignore(void) {}

static void replace(const char *library, const char *setter) {
	void *handle = dlopen(library, RTLD_NOW | RTLD_NODELETE);
	void (*set)(void (*)(void)) = handle ? dlsym(handle, setter) : 0;
	if (set) set(ignore);
}

static void quieten(void) {
	replace("libasound.so.2", "snd_lib_error_set_handler");
	replace("libjack.so.0", "jack_set_error_function");
}
#else
static void quieten(void) {}
#endif
*/
import "C"

// quieten stops ALSA and JACK from printing pages to stderr when they find no device.
func quieten() { C.quieten() }
