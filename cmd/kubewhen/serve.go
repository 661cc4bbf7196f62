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
)

const defaultAddress = "127.0.0.1:8642"

// serve runs `kubewhen serve` until the program is interrupted.
func serve(args []string, std streams) int {
	flags := flag.NewFlagSet("kubewhen serve", flag.ContinueOnError)
	flags.SetOutput(std.err)
	address := flags.String("addr", defaultAddress, "the `HOST:PORT` to listen on; :8642 serves the whole network")
	folder := flags.String("dir", "", "the `FOLDER` with the built site (default: the site built in, or else dist)")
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
		return fail(2, "%q is not an option. To serve a folder, use --dir.", flags.Arg(0))
	}
	if _, _, err := net.SplitHostPort(*address); err != nil {
		return fail(2, "--addr %q needs a host and a port, such as %s.", *address, defaultAddress)
	}
	site, err := siteIn(*folder)
	if err != nil {
		return fail(2, "%v. Run `make dist`, and name its dist folder with --dir.", err)
	}

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return fail(1, "%v. Choose another address with --addr.", err)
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
		return nil, fmt.Errorf("there is no built site in %s", folder)
	}
	return site, nil
}

// reachableAt lists the addresses to give to readers. Listening on all of them is how a classroom is served.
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
