package schedule

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCronDescriptions(t *testing.T) {
	for expression, want := range map[string]string{
		"* * * * *":          "Every minute",
		"*/15 9-17 * * 1-5":  "Every 15 minutes from 09:00 to 17:45, Monday to Friday",
		"0 0 13 * 5":         "At 00:00 every Friday and on the 13th of every month",
		"0 0 13 2 5":         "At 00:00 every Friday in February and on the 13th of February",
		"0 3 * * 1":          "At 03:00 on Mondays",
		"0 9,17 * * 0,6":     "At 09:00 and 17:00 on Saturdays and Sundays",
		"0 9 * * 0,5,6":      "At 09:00, Friday to Sunday",
		"0 */2 * * *":        "Every 2 hours from 00:00 to 22:00",
		"@hourly":            "Every hour, on the hour",
		"15 * * * *":         "Every hour at 15 minutes past",
		"5/20 * * * *":       "Every 20 minutes, starting at 5 minutes past the hour",
		"*/45 * * * *":       "At 0 and 45 minutes past every hour",
		"*/45 9-17 * * *":    "At 0 and 45 minutes past the hour from 09:00 to 17:45 every day",
		"* */6 * * *":        "Every minute during hours 0, 6, 12 and 18",
		"0 0 */2 * *":        "At 00:00 on the odd-numbered days of every month",
		"0 0 1-31 * 1":       "At 00:00 every day",
		"0 6 * 6-8 *":        "At 06:00 every day, from June to August",
		"0 0 1,15 */6 *":     "At 00:00 on the 1st and 15th of January and July",
		"@yearly":            "At 00:00 on the 1st of January",
		"@every 1h1m":        "Every 1 hour and 1 minute",
		"@every 60m":         "Every hour",
		", * * * *":          "Never",
		"*/10 8,12-13 * * *": "Every 10 minutes from 08:00 to 08:50 and from 12:00 to 13:50",
	} {
		assert.Equal(t, want, cronIn(t, "UTC", expression).Describe(), expression)
	}
}

func TestWindowDescriptions(t *testing.T) {
	for expression, want := range map[string]string{
		"cron(24 30 09 ? * * *)":      "At 09:30:24 every day",
		"cron(24 0/20 * ? * * *)":     "Every 20 minutes, 24 seconds into the minute",
		"cron(0 2 L * ? *)":           "At 02:00 on the last day of every month",
		"cron(0 2 LW * ? *)":          "At 02:00 on the last weekday of every month",
		"cron(0 2 15W * ? 2027-2029)": "At 02:00 on the weekday nearest the 15th of every month, in 2027 to 2029",
		"cron(15 10 ? * 6L *)":        "At 10:15 on the last Friday of every month",
		"rate(1 day)":                 "Every day",
		"rate(180 minutes)":           "Every 180 minutes",
		"at(2020-07-07T15:55:00)":     "Once, at 15:55 on Tue 7 Jul 2020",
	} {
		assert.Equal(t, want, bare(t, expression).Describe(), expression)
	}
	assert.Equal(t, "At 23:30 on the third Tuesday of every month, delayed by 2 days, for 4 hours, with no new tasks in the last hour",
		window(t, patchTuesday()).Describe())
}

func TestFields(t *testing.T) {
	explained := func(fields []Field) (rows [][3]string) {
		for _, f := range fields {
			rows = append(rows, [3]string{f.Name, f.Text, f.Meaning})
		}
		return rows
	}
	kubernetes, aws := cronIn(t, "UTC", "*/20 9-17 1,15 * 1-5").Fields(), bare(t, "cron(0 30 23 ? JAN 3#2 *)").Fields()
	assert.Equal(t, [][3]string{
		{"Minute", "*/20", "minutes 0, 20 and 40"}, {"Hour", "9-17", "hours 9 to 17"}, {"Day of month", "1,15", "the 1st and 15th"},
		{"Month", "*", "every month"}, {"Day of week", "1-5", "Monday to Friday"},
	}, explained(kubernetes))
	assert.Equal(t, [][3]string{
		{"Second", "0", "second 0"}, {"Minute", "30", "minute 30"}, {"Hour", "23", "hour 23"},
		{"Day of month", "?", "whichever day the other day field selects"}, {"Month", "JAN", "January"},
		{"Day of week", "3#2", "the second Tuesday"}, {"Year", "*", "every year"},
	}, explained(aws))
	assert.Equal(t, "The day of week field accepts 0 to 6, or `SUN` to `SAT`.", kubernetes[4].Allowed)
	assert.Equal(t, "The day of week field accepts 1 to 7, or `SUN` to `SAT`.", aws[5].Allowed)
}
