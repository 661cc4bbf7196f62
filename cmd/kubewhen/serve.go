package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/kubewhen/kubewhen/internal/app/server"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const defaultAddress = "127.0.0.1:8642"

// serve runs `kubewhen serve` until the program is interrupted.
func serve(args []string, std streams) int {
	flags := flag.NewFlagSet("kubewhen serve", flag.ContinueOnError)
	flags.SetOutput(std.err)
	address := flags.String("addr", defaultAddress, "the `HOST:PORT` to listen on (use :8642 to listen on all interfaces)")
	folder := flags.String("dir", "", "the `DIRECTORY` that contains the built site (default: the embedded site, or dist if there is none)")
	fail := func(code int, format string, values ...any) int {
		_, _ = fmt.Fprintf(std.err, "kubewhen serve: "+format+"\n", values...)
		return code
	}
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	if flags.NArg() > 0 {
		return fail(2, "Unexpected argument %q. To serve a directory, use `--dir`.", flags.Arg(0))
	}
	if _, _, err := net.SplitHostPort(*address); err != nil {
		return fail(2, "%q is not a valid address. `--addr` needs a host and a port, such as `%s`.", *address, defaultAddress)
	}
	site, err := siteIn(*folder)
	if err != nil {
		return fail(2, "%v Run `make dist`, then pass the `dist` directory to `--dir`.", err)
	}

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return fail(1, "%v. Choose another address with `--addr`.", err)
	}
	for _, host := range reachableAt(listener.Addr().(*net.TCPAddr)) {
		_, _ = fmt.Fprintf(std.out, "Serving kubewhen at http://%s/\n", host)
	}
	web := http.Server{Handler: server.Handler(site), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	return fail(1, "%v", web.Serve(listener))
}

func siteIn(folder string) (fs.FS, error) {
	if folder == "" {
		if site := server.Embedded(); site != nil {
			return site, nil
		}
		folder = "dist"
	}
	site := os.DirFS(folder)
	if _, err := fs.Stat(site, "kubewhen.js"); err != nil {
		return nil, usageErrorf("No built site was found in %s.", words.Code(folder))
	}
	return site, nil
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
