KIND = "drill"
