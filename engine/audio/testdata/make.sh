#!/bin/sh
# Makes the files here: 0.4 s, with a 1 kHz tone from 0.1 s on in the left channel.
encode() {
	name=$1
	shift
	ffmpeg -v error -y -f lavfi -i 'aevalsrc=0.5*sin(2*PI*1000*(t-0.1))*gte(t\,0.1)|0:s=44100:d=0.4' -map_metadata -1 "$@" "$name"
}
encode vorbis.ogg -page_duration 50000
encode surround.ogg -ac 6 -t 0.05
encode opus.ogg -c:a libopus -b:a 8k
encode aac.m4a -b:a 16k
encode stereo.flac -ar 22050 -frame_size 1024
encode gapless.mp3 -b:a 96k
encode mono-22k.mp3 -ar 22050 -af pan=mono\|c0=c0 -b:a 48k
encode mono-8k.mp3 -ar 8000 -af pan=mono\|c0=c0 -b:a 32k
for codec in pcm_u8 pcm_s16le pcm_s24le pcm_s32le pcm_f32le pcm_f64le pcm_alaw pcm_mulaw; do
	encode $codec.wav -ar 8000 -af pan=mono\|c0=c0 -c:a $codec
done
for codec in adpcm_ms adpcm_ima_wav; do
	encode $codec.wav -ar 22050 -c:a $codec -block_size 256
done
