from tracker.forecasts.worker import main

main()
