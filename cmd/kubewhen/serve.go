package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/internal/app/server"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const defaultAddress = "127.0.0.1:8642"

const siteHelp = "the `folder` that contains the built site (default: the embedded site, or dist if there is none)"

func serveCommand(std streams) *cobra.Command {
	c := newCall(std, &cobra.Command{Use: "serve", Short: "Serve the playground over HTTP", Example: examples("serve", "serve --addr :8642")})
	address := c.Flags().String("addr", defaultAddress, "the `HOST:PORT` to listen on (use :8642 to listen on all interfaces)")
	dir := c.Flags().String("dir", "", siteHelp)
	return c.does(func() error {
		if len(c.paths) > 0 {
			return usageErrorf("Unexpected argument %q. To serve a directory, use `--dir`. To show your own files, use `kubewhen open`.", c.paths[0])
		}
		if _, _, err := net.SplitHostPort(*address); err != nil {
			return usageErrorf("%q is not a valid address. `--addr` needs a host and a port, such as `%s`.", *address, defaultAddress)
		}
		site, err := siteIn(*dir)
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return c.fail(fmt.Sprintf("%v. Choose another address with `--addr`.", err))
		}
		for _, host := range reachableAt(listener.Addr().(*net.TCPAddr)) {
			write(std.out, "Serving kubewhen at http://%s/\n", host)
		}
		return c.serve(listener, server.Handler(site))
	})
}

// serve runs until the program is interrupted.
func (c *call) serve(listener net.Listener, handler http.Handler) error {
	web := http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	return c.fail(web.Serve(listener).Error())
}

// siteIn finds the built site. A command that was built in a checkout without the site uses the checkout's own.
func siteIn(folder string) (fs.FS, error) {
	if site := server.Embedded(); site != nil && folder == "" {
		return site, nil
	}
	program, _ := os.Executable() // Without it, only the current folder is tried.
	candidates := []string{folder}
	if folder == "" {
		candidates = []string{filepath.Join(filepath.Dir(program), "..", "dist"), "dist"}
	}
	for _, candidate := range candidates {
		if _, err := os.Stat(filepath.Join(candidate, "kubewhen.js")); err == nil {
			return os.DirFS(candidate), nil
		}
	}
	return nil, usageErrorf("No built site was found in %s. Run `make dist`, then pass the `dist` directory to `--dir`. "+
		"`make install` installs a command that has the site built in.", words.Code(cmp.Or(folder, "dist")))
}

// reachableAt lists the addresses that people can open. A server that listens on all interfaces, as in a classroom, has several.
func reachableAt(listening *net.TCPAddr) []string {
	if !listening.IP.IsUnspecified() {
		return []string{listening.String()}
	}
	hosts := []string{fmt.Sprintf("127.0.0.1:%d", listening.Port)}
	own, _ := net.InterfaceAddrs() // Without them, the first address still works.
	for _, address := range own {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			hosts = append(hosts, fmt.Sprintf("%s:%d", network.IP, listening.Port))
		}
	}
	return hosts
}
