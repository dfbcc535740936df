package server_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/p3-lang/p3/runtime/world"
)

func quoted(s string) string { return string(must(json.Marshal(s))) }

func file(name, content string) string {
	return fmt.Sprintf(`{"name": %s, "base64": %q}`, quoted(name), base64.StdEncoding.EncodeToString([]byte(content)))
}

func TestEveryCallTakesAFilesBytes(t *testing.T) {
	const binary = "PK\x03\x04\xff\xfe\r\n\x00 "
	c := config()
	read := c.Read
	c.Examples = nil
	c.Read = func(ctx context.Context, name string, raw []byte) (*world.Env, error) {
		if name != "web.bin" || string(raw) != binary {
			return nil, fmt.Errorf("got %q as %s", raw, name)
		}
		env := must(read(ctx, "web.txt", []byte("owl eats mouse")))
		env.Notes = []string{"Rows eat columns."}
		return env, nil
	}
	url := start(t, c)
	source := `"file": ` + file("web.bin", binary)
	asked := `{"text": "what eats the mouse", "explain": true, ` + source + `}`
	send(t.Context(), url+"/v1/ask", asked).expect(t, 200, `"environment_notes":["Rows eat columns."]`)
	send(t.Context(), url+"/v1/view", `{`+source+`}`).expect(t, 200, `"notes":["Rows eat columns."]`)
	send(t.Context(), url+"/v1/batch", `{"questions": [`+asked+`]}`).expect(t, 200, `["owl"]`)
	send(t.Context(), url+"/v1/batch", `{"questions": [`+question+`], `+source+`}`).expect(t, 200, `["owl"]`)
}

func TestTextIsReadAsItsFileWouldBe(t *testing.T) {
	c := config()
	url := start(t, c)
	const web = "\n\nowl eats mouse\nthis is no link\n"
	_, err := c.Read(t.Context(), "environment", []byte(web))
	r := send(t.Context(), url+"/v1/view", `{"environment": `+quoted(web)+`}`).expect(t, 400, "environment:4")
	got := decode[struct{ Error string }](r.body).Error
	if got != err.Error() {
		t.Errorf("got %s, want %v", got, err)
	}
}

func TestAMarkMayFollowAnEscape(t *testing.T) {
	c := config()
	url := start(t, c)
	send(t.Context(), url+"/v1/ask", `{"text": "what eats the mouse\n`+"\u0303"+`"}`).expect(t, 200, "snake")
	env := `{"$schema": "a\n` + "\u0303" + `",` + c.Examples[0].Text[1:]
	sources := []string{`"environment": ` + env, `"environment": ` + quoted(env), `"file": ` + file("e", env)}
	for _, source := range sources {
		send(t.Context(), url+"/v1/view", `{`+source+`}`).expect(t, 200, "snake")
	}
}

func TestRepliesEscapeControls(t *testing.T) {
	body := `{"text": "what eats the mouse", "options": ["ha\u202ew\u009bk"]}`
	send(t.Context(), start(t, config())+"/v1/ask", body).expect(t, 200, `"ha\u202ew\u009bk"`)
}
