package text

import (
	_ "embed" // for the dictionary
	"iter"
)

// dictionary is a Bloom filter of English words, which is read in place. The packwords command makes it.
//
//go:embed dictionary/words.bloom
var dictionary string

// DictionaryNotice must go with every copy of a program that has the dictionary.
//
//go:embed dictionary/NOTICE
var DictionaryNotice string

const (
	dictionaryBits = 1 << 21
	bitsPerWord    = 11
)

// IsWord reports whether a token is an English word, in any inflection, or a well-known name or abbreviation.
// About one in 2,000 other tokens passes too. That is the safe error, as it only stops a repair.
func IsWord(token string) bool {
	if token == "" || len(token) > longestWord {
		return false
	}
	for bit := range bitsOf(token) {
		if dictionary[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}

// isReal also passes a wrong plural of a word: "mooses" is no slip for "mouses".
func isReal(token string) bool { return IsWord(token) || IsWord(Singular(token)) }

// PackWords makes the dictionary's file from tokens.
func PackWords(tokens []string) []byte {
	filter := make([]byte, dictionaryBits/8)
	for _, token := range tokens {
		for bit := range bitsOf(token) {
			filter[bit/8] |= 1 << (bit % 8)
		}
	}
	return filter
}

// bitsOf yields the bits that stand for a token: its FNV-1a hash seeds a linear congruential sequence.
func bitsOf(token string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		hash := uint64(14695981039346656037)
		for i := range len(token) {
			hash = (hash ^ uint64(token[i])) * 1099511628211
		}
		for range bitsPerWord {
			hash = hash*6364136223846793005 + 1442695040888963407
			if !yield(hash >> 40 % dictionaryBits) {
				return
			}
		}
	}
}
