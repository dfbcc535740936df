// Package weights names features and stores their weights.
//
// A [Feature] is a name in up to three pieces, each hashed once. A [Table] finds a
// feature by the hash of its pieces, so scoring needs no index built in advance, no
// string and no lock, and a feature that training never saw has weight zero. Hashes
// are the same in every process, and 63 bits are taken never to collide.
//
// A vector field is one feature with a block of weights, one for each of its [Columns].
package weights
