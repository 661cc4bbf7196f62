package goal

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
)

// everyUpgrade is met if there is one, and each passes the test.
func (c *check) everyUpgrade(test func(result.Upgrade) bool) (met bool, saw string) {
	saw = "No upgrade starts"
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

// upgradeTakesNoneDown needs the upgrade to finish: one that stops early has not shown it.
func (c *check) upgradeTakesNoneDown() (bool, string) {
	for _, u := range c.run.RequestedUpgrades() {
		if worst := c.run.Downtimes(u); len(worst) > 0 && worst[0].Lowest == 0 {
			harm, _ := say.Downtime(c.run, worst[0])
			return false, worst[0].Workload.Name() + " is " + harm
		}
	}
	return c.upgradesFinish(result.Never)
}
