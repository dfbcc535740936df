package release

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
)

func packZip(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	zipped := zip.NewWriter(&packed)
	err := errors.Join(zipped.AddFS(files), zipped.Close())
	return packed.Bytes(), err
}

func packTarGz(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	tarred := tar.NewWriter(compressed)
	err := errors.Join(tarred.AddFS(files), tarred.Close(), compressed.Close())
	return packed.Bytes(), err
}
