package server

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// reply is a status with its JSON.
type reply struct {
	status int
	body   string
}

func (r reply) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.WriteHeader(r.status)
	// Writing fails only if the client has gone.
	_, _ = io.WriteString(w, r.body)
	_, _ = io.WriteString(w, "\n")
}

// problem is the body of every error.
type problem struct {
	Error string `json:"error"`
}

// maxMessage keeps an error that quotes its input from being as large.
const maxMessage = 2000

func refusal(status int, format string, args ...any) reply {
	message := fmt.Sprintf(format, args...)
	if len(message) > maxMessage {
		message = message[:maxMessage/2] + " … " + message[len(message)-maxMessage/2:]
	}
	body, _ := encode(problem{strings.ToValidUTF8(message, "")}) // a string always encodes
	return reply{status: status, body: body}
}

// encode spells v as the command line would, since replies reach terminals too.
func encode[T any](v T) (string, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return text.Escape(strings.TrimSuffix(encoded.String(), "\n")), err
}

// replyLimit is the error for a reply of more bytes than this.
type replyLimit int64

func (most replyLimit) Error() string {
	return fmt.Sprintf("the reply would have more than %d bytes; --max-reply-bytes raises the limit", int64(most))
}

// encodeWithin is encode for a reply whose size depends on the request.
func encodeWithin[T any](v T, most int64) (string, error) {
	// A long name takes memory once in v, but again for each time that the JSON repeats it.
	if textBytes(reflect.ValueOf(v)) > most {
		return "", replyLimit(most)
	}
	encoded, err := encode(v)
	if int64(len(encoded)) > most {
		return "", replyLimit(most)
	}
	return encoded, err
}

// textBytes adds up the lengths of the strings that v exports.
func textBytes(v reflect.Value) (total int64) {
	switch v.Kind() {
	case reflect.String:
		return int64(v.Len())
	case reflect.Pointer:
		return textBytes(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			total += textBytes(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			if field.CanInterface() {
				total += textBytes(field)
			}
		}
	}
	return total
}
