package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
	"sync"

	"github.com/p3-lang/p3/runtime/world"
)

var errUnknownPicture = errors.New("the server does not have this picture, or no longer; send it again as a file")

var pictureIDs = regexp.MustCompile(`^[0-9a-f]{64}$`)

// pictureID is a digest, so only a client that has seen a picture can ask about it.
func pictureID(raw []byte) string {
	sum := sha256.Sum256(raw)
	return hex.EncodeToString(sum[:])
}

// pictures keeps the environments of the pictures that were used last, though not their bytes.
type pictures struct {
	*recent[string, *world.Env]
	// A read holds a place in reading.
	reading chan struct{}

	lock sync.Mutex
	// begun has, for each picture that is being read, a channel that closes when that ends.
	begun map[string]chan struct{}
}

func newPictures(l Limits) *pictures {
	return &pictures{
		recent:  newRecent[string, *world.Env](int64(max(l.KeptPictures, 1))),
		reading: make(chan struct{}, max(l.Pictures, 1)),
		begun:   map[string]chan struct{}{},
	}
}

// get calls read in its turn, unless the picture is kept or another request is reading it. A failure is not shared,
// since it may be the end of that request, and its message names that request's file.
func (p *pictures) get(ctx context.Context, id string, read func() (*world.Env, error)) (*world.Env, error) {
	for {
		env, other := p.claim(id)
		if env != nil {
			return env, nil
		}
		if other == nil {
			return p.read(ctx, id, read)
		}
		select {
		case <-other:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// claim returns the environment, or the end of another's reading of it. With neither, the caller must read it.
func (p *pictures) claim(id string) (env *world.Env, other <-chan struct{}) {
	p.lock.Lock()
	defer p.lock.Unlock()
	env, _ = p.find(id)
	other = p.begun[id]
	if env == nil && other == nil {
		p.begun[id] = make(chan struct{})
	}
	return env, other
}

func (p *pictures) read(ctx context.Context, id string, read func() (*world.Env, error)) (env *world.Env, err error) {
	defer func() { p.finish(id, env) }()
	select {
	case p.reading <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() { <-p.reading }()
	if env, err = read(); err != nil {
		return nil, err
	}
	return env, nil
}

// finish ends a claim, and keeps env unless it is nil.
func (p *pictures) finish(id string, env *world.Env) {
	p.lock.Lock()
	defer p.lock.Unlock()
	close(p.begun[id])
	delete(p.begun, id)
	if env != nil {
		p.keep(id, env, 1)
	}
}

// picture finds or reads a picture's environment. Reading takes seconds and has a bound of its own, so the request
// gives up its place meanwhile, and other questions do not wait for it.
func (j *job) picture(ctx context.Context, from source) (*world.Env, error) {
	j.hasPicture = true
	if env, found := j.pictures.find(from.picture); found {
		return env, nil
	}
	if from.file == "" {
		return nil, errUnknownPicture
	}
	j.turn.end()
	read := func() (*world.Env, error) { return j.Read(ctx, from.file, from.raw) }
	env, err := j.pictures.get(ctx, from.picture, read)
	if err := j.turn.begin(ctx); err != nil {
		j.lostTurn = err
		return nil, err
	}
	return env, err
}
