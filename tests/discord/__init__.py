BOT_TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.standin.not-the-token-of-any-real-bot"
