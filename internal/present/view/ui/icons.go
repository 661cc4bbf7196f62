package ui

// Icon draws one of the paths below.
func Icon(path string) Node {
	return El("svg.icon", Attrs("viewBox", "0 0 16 16", "aria-hidden", "true"), El("path", Attrs("d", path)))
}

// These are the SVG paths of the icons.
const (
	IconPlay     = "M4.5 2.5v11l9-5.5z"
	IconPause    = "M5 3v10M11 3v10"
	IconPrevious = "M4 3v10M12 3.5 6.5 8 12 12.5z"
	IconNext     = "M12 3v10M4 3.5 9.5 8 4 12.5z"
	IconPlus     = "M8 3v10M3 8h10"
	IconMinus    = "M3 8h10"
	IconFit      = "M2 3v10M14 3v10M5 8h6"
	IconLeft     = "M10 3 5 8l5 5"
	IconRight    = "M6 3l5 5-5 5"
	IconUp       = "M3 10.5l5-5 5 5"
	IconDown     = "M3 5.5l5 5 5-5"
	IconPower    = "M8 2v6M4.7 4.3a5 5 0 1 0 6.6 0"
	IconClose    = "M4 4l8 8M12 4l-8 8"
	IconTheme    = "M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7z"
	IconUndo     = "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7"
	IconRedo     = "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3"
	IconSource   = "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5"
	IconLogo     = "M8 1l6 3.5v7L8 15l-6-3.5v-7zM8 4.5V8l2.5 1.5"
)
