//go:build unix

// Command measure runs another command. It prints that command's CPU time in seconds, its peak memory in MiB, and whether it stopped at a limit.
// A benchmark can't measure the peak itself, because a child process inherits its parent's peak.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

func main() {
	command := exec.CommandContext(context.Background(), os.Args[1], os.Args[2:]...)
	output, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		log.Fatal("could not start the command")
	}
	limited := false
	for lines := bufio.NewScanner(output); lines.Scan(); {
		limited = limited || strings.Contains(lines.Text(), "The simulation stopped after")
	}
	if err := command.Wait(); err != nil {
		log.Fatal(err)
	}
	state := command.ProcessState
	fmt.Println((state.UserTime() + state.SystemTime()).Seconds(), state.SysUsage().(*syscall.Rusage).Maxrss>>10, limited)
}
