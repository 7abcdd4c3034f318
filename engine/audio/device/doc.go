// Package device plays sound through miniaudio. In a build without cgo, or with the
// nogui tag, it reports that there is no device.
package device
