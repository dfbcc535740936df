package files

// IsPicture reports whether a file starts as a PNG, JPEG, GIF or WebP does. It links no decoder.
func IsPicture(raw []byte) bool {
	has := func(at int, mark string) bool {
		return len(raw) >= at+len(mark) && string(raw[at:at+len(mark)]) == mark
	}
	isGIF := has(0, "GIF87a") || has(0, "GIF89a")
	isWebP := has(0, "RIFF") && has(8, "WEBP")
	return has(0, "\x89PNG") || has(0, "\xff\xd8\xff") || isGIF || isWebP
}
