package cli

import (
	"net"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/runtime/world"
)

func (d Domain) serveCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "serve", Short: "Serve the JSON API and the playground", Args: cobra.NoArgs,
		Example: d.examples("serve", "serve --model my.model --addr 0.0.0.0:8080"),
	}
	path, limits, flags := modelFlag(c), server.DefaultLimits(), c.Flags()
	addr := flags.String("addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on; with no host, loopback")
	flags.Int64Var(&limits.Bytes, "max-bytes", limits.Bytes, "the largest request")
	flags.IntVar(&limits.Batch, "max-batch", limits.Batch, "the most questions in a batch")
	flags.DurationVar(&limits.Timeout, "timeout", limits.Timeout, "the longest that a request may wait and compute")
	flags.IntVar(&limits.Workers, "threads", limits.Workers, "how many requests compute at once")
	flags.IntVar(&limits.Queue, "queue", limits.Queue, "how many more may wait; the rest are refused")
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.LoadModel(*path)
		if err != nil {
			return err
		}
		read := func(file, content string) (*world.Env, error) {
			return d.readEnvironment(c.Context(), file, []byte(content))
		}
		handler, err := server.Handler(server.Config{Model: m, Examples: d.Examples, Read: read, Limits: limits})
		if err != nil {
			return err
		}
		if strings.HasPrefix(*addr, ":") {
			*addr = "127.0.0.1" + *addr
		}
		listener, err := net.Listen("tcp", *addr)
		if err != nil {
			return err
		}
		c.PrintErrf("listening on http://%s\n", listener.Addr())
		return server.Serve(c.Context(), listener, handler, limits.Timeout)
	}
	return c
}
