package cli

import "github.com/spf13/cobra"

func (d Domain) serveCommand() *cobra.Command { return &cobra.Command{Use: "serve"} }
