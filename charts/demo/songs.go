package demo

func scores() []score { return []score{firstLight(), nightTrain()} }

func firstLight() score {
	verse := []string{
		"E5 - G5 - C5 - D5 E5", "D5 - - - B4 - G4 -", "C5 - E5 - A4 - B4 C5", "A4 - - - - - . .",
		"E5 - G5 - C6 - B5 G5", "D5 - - E5 D5 - B4 -", "A4 - C5 - F5 - E5 C5", "D5 - - - - - . .",
	}
	chorus := []string{
		"A5 - A5 G5 - F5 - A5", "G5 - - - D5 - G5 -", "G5 - G5 E5 - D5 - B4", "C5 - - - E5 - A5 -",
		"A5 - C6 - A5 G5 F5 -", "G5 - B5 - D6 - B5 G5", "C6 - - - G5 - E5 G5", "C6 - - - - - . .",
	}
	bridge := []string{"E5 - - - - - C5 -", "F5 - - - - - A5 -", "F5 - - - D5 - F5 -", "G5 - - - - - - ."}
	driving := groove{
		kick: "x...x...x...x...", snare: "....x.......x...", hat: "..x...x...x...x.",
		bass: "1-1-4-1-1-1-4-3-", arpeggio: "1.3.4.3.1345432.", fill: true, crash: true,
	}
	soaring := driving
	soaring.arpeggio = "1234543213456543"
	return score{name: "first-light", title: "First Light", genre: "Synth-pop", lead: bell(), passages: []passage{
		{"Intro", 120, "F G Em Am", nil, groove{
			kick: "x...x...x...x...", hat: "..x...x...x...x.", bass: "1-------1-------", arpeggio: "1.3.4.5.4.3.4.3.", fill: true,
		}},
		{"Verse", 120, "C G Am F C G F G", verse, groove{
			kick: "x.....x.x.......", snare: "....x.......x...", hat: "x.x.x.x.x.x.x.x.",
			bass: "1-----1-1---3---", arpeggio: "1.3.4.3.5.4.3.2.", fill: true, crash: true,
		}},
		{"Chorus", 120, "F G Em Am F G C C", chorus, driving},
		{"Bridge", 120, "Am F Dm G", bridge, groove{
			kick: "x.......x.......", hat: "....x.......x...", bass: "1---------------", arpeggio: "1.2.3.4.5.4.3.2.", fill: true, crash: true,
		}},
		{"Fast chorus", 132, "F G Em Am F G C C", chorus, soaring},
		{"Outro", 132, "F G Am F G", []string{chorus[4], chorus[5], "C6 - - - A5 - E5 -", "F5 - A5 - C6 - A5 -", "B5 - - - D6 - B5 -"}, driving},
		{"Last chord", 132, "C", []string{"C6 - - - - - - -"}, lastChord()},
	}}
}

func nightTrain() score {
	verse := []string{
		"D5 - . D5 F5 - A5 -", "G5 - F5 - D5 - - -", "C5 - . C5 F5 - A5 -", "G5 - - - E5 - C5 -",
		"D5 - . D5 F5 - A5 -", "Bb5 - A5 - F5 - D5 -", "G5 - Bb5 - A5 G5 F5 -", "E5 - - - - - C#5 -",
	}
	chorus := []string{
		"F5 - - G5 - - A5 -", "G5 - - E5 - - C5 -", "E5 - - G5 - - C6 -", "A5 - - - - - F5 G5",
		"Bb5 - - A5 - - G5 -", "G5 - E5 - G5 - C6 -", "D6 - - - A5 - F5 A5", "D6 - - - - - . .",
	}
	tunnel := []string{"D5 - - - F5 - - -", "G5 - - - Bb5 - - -", "A5 - - - F5 - D5 -", "E5 - - - - - - ."}
	rolling := groove{
		kick: "x.....x...x.....", snare: "....x.......x...", hat: "x.x.x.x.x.x.x.xx",
		bass: "1-1-1-4-1-1-4-3-", arpeggio: "1.3.4.3.1.345.3.", fill: true, crash: true,
	}
	driving := groove{
		kick: "x...x...x...x...", snare: "....x.......x...", hat: "..x...x...x...x.",
		bass: "1-4-1-4-1-4-1-4-", arpeggio: "1345134513456543", fill: true, crash: true,
	}
	return score{name: "night-train", title: "Night Train", genre: "Synthwave", lead: reed(), passages: []passage{
		{"Intro", 150, "Dm Bb F C", nil, groove{
			kick: "x...x...x...x...", hat: "x.x.x.x.x.x.x.x.", bass: "1-1-1-1-1-1-1-1-", arpeggio: "1.3.4.3.5.3.4.3.", fill: true,
		}},
		{"Verse", 150, "Dm Bb F C Dm Bb Gm A", verse, rolling},
		{"Chorus", 150, "Bb C Am Dm Gm C Dm Dm", chorus, driving},
		{"Tunnel", 100, "Bb Gm Dm A", tunnel, groove{
			kick: "x.......x.x.....", hat: "..x...x...x...x.", bass: "1-------1-------", arpeggio: "1234543212345654", fill: true, crash: true,
		}},
		{"Fast verse", 165, "Dm Bb F C Dm Bb Gm A", verse, rolling},
		{"Fast chorus", 165, "Bb C Am Dm Gm C Dm Dm", chorus, driving},
		{"Outro", 165, "Bb C Gm A", []string{chorus[0], chorus[5], chorus[4], "A5 - - - C#6 - E6 -"}, rolling},
		{"Last chord", 165, "Dm", []string{"D6 - - - - - - -"}, lastChord()},
	}}
}

func lastChord() groove {
	return groove{kick: "x...............", bass: "1---------------", crash: true}
}
