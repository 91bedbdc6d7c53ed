release: factstop migrate
bot: factstop run
