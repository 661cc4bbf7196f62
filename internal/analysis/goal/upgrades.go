package goal

import (
	"fmt"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// everyUpgrade is met if at least one upgrade starts and every upgrade passes the test.
func (c *check) everyUpgrade(test func(result.Upgrade) bool) (met bool, saw string) {
	saw = "No upgrade starts during the simulation."
	for _, u := range c.run.RequestedUpgrades() {
		headline, _ := say.Upgrade(c.run, u)
		met, saw = test(u), headline
		if !met {
			break
		}
	}
	return met, saw
}

func (c *check) upgradesFinish(within result.Time) (bool, string) {
	return c.everyUpgrade(func(u result.Upgrade) bool {
		return c.run.OutcomeOf(u).State == result.UpgradeFinished && u.To()-u.From() <= within
	})
}

func (c *check) upgradeFails() (bool, string) {
	return c.everyUpgrade(func(u result.Upgrade) bool { return c.run.OutcomeOf(u).State == result.UpgradeFailed })
}

// noUpgradeDowntime also requires the upgrade to finish, because the nodes that it didn't reach could still cause downtime.
func (c *check) noUpgradeDowntime() (bool, string) {
	for _, u := range c.run.RequestedUpgrades() {
		if worst := c.run.Downtimes(u); len(worst) > 0 && worst[0].Lowest == 0 {
			impact, _ := say.Downtime(c.run, worst[0])
			return false, fmt.Sprintf("%s has downtime during the upgrade. It is %s.", words.Code(worst[0].Workload.Name()), impact)
		}
	}
	return c.upgradesFinish(result.Never)
}
