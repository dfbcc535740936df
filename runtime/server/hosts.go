package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// hosts has the names that a server answers to, besides loopback's. Without the check, any web page that
// the user opens could post to a server on loopback, and read the replies by pointing its own name there.
type hosts map[string]bool

func newHosts(names []string) (hosts, error) {
	allowed := hosts{"localhost": true}
	for _, name := range names {
		if hostName(name) == "" || strings.ContainsAny(name, "/* ") {
			return nil, fmt.Errorf("cannot allow the host %q; give a name such as qa.example.org", name)
		}
		allowed[hostName(name)] = true
	}
	return allowed, nil
}

// hostName drops a host's port, brackets, letter case and final dot.
func hostName(host string) string {
	name := (&url.URL{Host: host}).Hostname()
	return strings.TrimSuffix(strings.ToLower(name), ".")
}

func (h hosts) allows(host string) bool {
	name := hostName(host)
	address, err := netip.ParseAddr(name)
	return h[name] || err == nil && address.IsLoopback()
}

// check refuses a foreign Host or Origin. Browsers always send Host, so a request with none is no danger.
func (h hosts) check(r *http.Request) error {
	if r.Host != "" && !h.allows(r.Host) {
		return fmt.Errorf("the Host %.100q is not this server's; --allow-host allows a name", r.Host)
	}
	for _, origin := range r.Header.Values("Origin") {
		page, err := url.Parse(origin)
		if err != nil || !h.allows(page.Host) {
			return fmt.Errorf("the Origin %.100q is not this server's; --allow-host allows a name", origin)
		}
	}
	return nil
}
