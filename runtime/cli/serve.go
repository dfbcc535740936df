package cli

import (
	"log"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/server"
)

func (d Domain) serveCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "serve",
		Short: "Serve the JSON API and the playground",
		Args:  cobra.NoArgs,
		Example: d.usage(
			"serve",
			"serve --model my.model --addr 0.0.0.0:8080",
			"serve --model my.model --data DATASET",
			"serve --allow-host qa.example.org",
		),
	}
	config := server.Config{Examples: d.Examples, Read: d.ParseEnvironment, Limits: server.DefaultLimits()}
	config.Write = d.WriteEnvironment
	modelPath := modelFlag(c)
	examples := newExampleFlags(c)
	flags := c.Flags()
	addr := flags.String("addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on; with no host, loopback")
	flags.StringSliceVar(&config.Hosts, "allow-host", nil,
		"a `name` that requests may have as Host or Origin besides loopback, such as a proxy's; repeatable")
	limits := &config.Limits
	flags.Int64Var(&limits.Bytes, "max-bytes", limits.Bytes, "the largest request")
	flags.Int64Var(&limits.ReplyBytes, "max-reply-bytes", limits.ReplyBytes, "the largest reply")
	flags.IntVar(&limits.Batch, "max-batch", limits.Batch, "the most questions in a batch")
	flags.DurationVar(&limits.Timeout, "timeout", limits.Timeout,
		"the longest that a request may take to arrive, wait and compute")
	flags.IntVar(&limits.Workers, "threads", limits.Workers,
		"how many requests begin at once; as many long ones may go on")
	flags.IntVar(&limits.Queue, "queue", limits.Queue, "how many more may wait; the rest are refused")
	flags.Int64Var(&limits.KeptBytes, "keep-bytes", limits.KeptBytes,
		"the memory for environments and replies that are kept for later requests; 0 keeps none")
	if d.Theory.ReadPicture != nil {
		flags.IntVar(&limits.Pictures, "picture-threads", limits.Pictures, "how many pictures are read at once")
		flags.IntVar(&limits.KeptPictures, "keep-pictures", limits.KeptPictures,
			"how many pictures' readings are kept for later questions")
	}
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModel(c, *modelPath)
		if err != nil {
			return err
		}
		config.Model = m
		config.Log = log.New(c.ErrOrStderr(), "", log.LstdFlags)
		return d.serve(c, *addr, config, examples)
	}
	return c
}

// serve listens on addr, and answers until the command's context ends.
func (d Domain) serve(c *cobra.Command, addr string, config server.Config, examples *exampleFlags) error {
	if strings.HasPrefix(addr, ":") {
		addr = "127.0.0.1" + addr
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	isLoopback := listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	if err := d.addExamples(c, &config, examples, isLoopback && len(config.Hosts) == 0); err != nil {
		return err
	}
	if isLoopback {
		config.Hosts = append(config.Hosts, addr) // it may be this machine's own name for loopback
	}
	// Beyond loopback there is no telling what the server is called, unless the user says.
	config.AnyHost = len(config.Hosts) == 0
	handler, err := server.Handler(config)
	if err != nil {
		return err
	}
	c.PrintErrf("listening on http://%s\n", listener.Addr())
	return server.Serve(c.Context(), listener, handler, config.Limits.Timeout)
}
