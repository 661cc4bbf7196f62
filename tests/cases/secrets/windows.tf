resource "aws_db_instance" "db" {
  password = "CANARYpassword"
}

resource "aws_ssm_maintenance_window" "w" {
  name        = "patching"
  description = "CANARYdescription"
  schedule    = "cron(0 2 ? * SUN *)"
  duration    = 3
  cutoff      = 1
}
