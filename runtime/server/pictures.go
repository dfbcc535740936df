package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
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
	most int
	// A read holds a place in reading.
	reading chan struct{}

	lock sync.Mutex
	// kept has the most recently used last.
	kept []keptPicture
	// begun has, for each picture that is being read, a channel that closes when that ends.
	begun map[string]chan struct{}
}

type keptPicture struct {
	id  string
	env *world.Env
}

func newPictures(l Limits) *pictures {
	return &pictures{
		most:    max(l.KeptPictures, 1),
		reading: make(chan struct{}, max(l.Pictures, 1)),
		begun:   map[string]chan struct{}{},
	}
}

// find returns a picture's environment, or nil.
func (p *pictures) find(id string) *world.Env {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.use(id)
}

// use is find for a caller that has the lock.
func (p *pictures) use(id string) *world.Env {
	i := slices.IndexFunc(p.kept, func(k keptPicture) bool { return k.id == id })
	if i < 0 {
		return nil
	}
	found := p.kept[i]
	p.kept = append(slices.Delete(p.kept, i, i+1), found)
	return found.env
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
	env, other = p.use(id), p.begun[id]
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
		p.kept = append(p.kept, keptPicture{id: id, env: env})
		p.kept = slices.Delete(p.kept, 0, max(len(p.kept)-p.most, 0))
	}
}

// picture finds or reads a picture's environment. Reading takes seconds and has a bound of its own, so the request
// gives up its worker meanwhile, and other questions do not wait for it.
func (s *server) picture(ctx context.Context, from source) (*world.Env, error) {
	if env := s.pictures.find(from.picture); env != nil {
		return env, nil
	}
	if from.file == "" {
		return nil, errUnknownPicture
	}
	<-s.computing
	defer func() { s.computing <- struct{}{} }()
	return s.pictures.get(ctx, from.picture, func() (*world.Env, error) { return s.Read(ctx, from.file, from.raw) })
}
