Parameters:
  Key: {Type: String, NoEcho: true, Default: CANARYdefault}
Resources:
  Window:
    Type: AWS::SSM::MaintenanceWindow
    Properties: {Name: patching, Description: CANARYdescription, Schedule: rate(1 day), Duration: 3, Cutoff: 1, AllowUnassociatedTargets: true}
