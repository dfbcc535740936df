package settings_test

import (
	"fmt"
	"log"

	"github.com/p3-lang/p3/runtime/settings"
)

func ExamplePreset() {
	// A compiled theory has these in its field Training.
	presets := map[string]string{
		"":      `{"epochs": 20, "beam": 50}`,
		"quick": `{"epochs": 2}`,
	}
	for _, name := range []string{"", "quick", "paper"} {
		s, err := settings.Preset(presets, name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q: %d epochs, a beam of %d, %s scores\n", name, s.Epochs, s.Beam, s.Scoring)
	}
	// Output:
	// "": 20 epochs, a beam of 50, normalised scores
	// "quick": 2 epochs, a beam of 50, normalised scores
	// "paper": 10 epochs, a beam of 100, raw scores
}

func ExampleSettings_Set() {
	s := settings.Default()
	if _, err := s.Set("rate", ".5"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Rate)

	_, err := s.Set("epoch", "3")
	fmt.Println(err)
	// Output:
	// 0.5
	// unknown setting "epoch" (did you mean "epochs"?)
}
