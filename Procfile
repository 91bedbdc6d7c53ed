release: factstop migrate
web: FACTSTOP_HOST=${FACTSTOP_HOST:-0.0.0.0} exec factstop run
worker: factstop worker
