"""The scripts that are played on the command line."""

import shutil
import tomllib
from pathlib import Path

from tests.campaign.war import support as war
from tests.support import AURELIA

EXAMPLES = Path(__file__).parents[2] / "examples"
BATTLES = Path(__file__).parents[2] / "turnwright" / "demo" / "battles"
NATIONS = "Name,Population,Economy,Trade,Industry,ratings.ether,Logistics\nDraco,50,100,100,12,0,200\n"
THREAD = "Aurelia — 6:02 PM\nexpand trade by 1\nZed — 6:03 PM\nexpand trade by 2"
LEDGER = "Favours\n+10 a gift = 10\n-3 a bribe = 8\n"


def after_ether(r):
    r.file("after-ether-reports")
    r.run("demo")
    r.run("demo --files files")
    r.run("report demo 'Margravate of Orsk' --turn 1002-Q3")
    r.run("bulletin demo")
    r.run("summary demo")
    r.run("reports demo out")

    r.file("after-ether-play")
    r.run("games")
    r.run("show demo")
    r.run("show demo 'Lantern League'")
    r.run("show demo 'Lantern League' --as 'Mossback Cantons'")
    r.run("show demo Atlantis")
    r.run("show nowhere")
    r.run("template demo 'Lantern League'")
    orders = "expand logistics 10\nbuild 900 Patrol Ships\nfrobnicate\naction: chart the Shoals"
    r.run("check demo 'Lantern League' -", "expand logistics 10")
    r.run("check demo 'Lantern League' -", orders)
    r.run("submit demo 'Lantern League' -", orders)
    r.run("submit demo 'Lantern League' -", "")
    r.run("ready demo 'Lantern League'")
    r.run("status demo")
    r.run("inbox demo")
    r.run("gm demo - --dry-run", "because: a storm\nannounce: A storm closes the Shoals.")
    r.run("gm demo -", "because: a storm\nannounce: A storm closes the Shoals.")
    r.run("gm demo -", "because: a slip\ntell Atlantis: hello")
    r.run("roll demo 2d6+1 --for weather")
    r.run("roll demo 9999d6 --for weather")
    r.run("run demo --dry-run")
    r.run("run demo")
    r.run("run demo --power Orsk")
    r.run("quote 'Small Warship, +Weaponry'")
    r.run("sheet - --rules after-ether", AURELIA)
    r.run("join demo -", AURELIA)
    r.run("join demo -", AURELIA)
    r.run("move-in demo -", NATIONS)
    r.run("move-in demo - --adopt", NATIONS)
    r.run("thread demo -", THREAD)
    r.run("thread demo - --adopt --author Zed=-", THREAD)
    r.run("ledger -", LEDGER)
    r.run("ledger - --into demo Aurelia --trust amounts", LEDGER)

    r.file("after-ether-history")
    r.run("log demo --last 6")
    r.run("log demo --as 'Mossback Cantons' --turn 1004-Q1 --last 6")
    r.run("explain demo 'Lantern League' ratings.logistics")
    r.run("explain demo 'Lantern League' credits --as 'Mossback Cantons'")
    r.run("diff demo 1003-Q4 1004-Q1 --power 'Lantern League'")
    r.run("replay demo")
    r.run("replay demo --from 1003-Q3 --set economy.growth=0.05")
    r.run("mend demo 'Lantern League' --turn 1004-Q1 --orders - --reason slip", "expand logistics 20")
    r.run("mend demo 'Lantern League' --turn 1004-Q1 --orders - --reason slip --settle", "expand logistics 5")
    r.run("fork demo other --at 1003-Q4")
    r.run("rewind demo --to 1003-Q4 --reason 'run too soon'")
    r.run("verify demo")
    r.run("verify demo --head 0123456789abcdef")
    r.run("csv demo ratings ratings.csv")


def lords_of_ether(r):
    r.file("lords-of-ether")
    shutil.copytree(EXAMPLES / "lords-of-ether", "lords")
    r.run("new g --rules lords-of-ether --seed kept")
    r.run("sheet lords/1000-01/veyra.toml --rules lords-of-ether")
    for name in ("ashmark", "veyra", "wayfarers", "zenith"):
        r.run(f"join g lords/1000-01/{name}.toml")
    r.run("template g Veyra")
    for name, power in {"ashmark": "Ashmark", "veyra": "Veyra", "zenith": "'Zenith Combine'"}.items():
        r.run(f"submit g {power} lords/1000-01/{name}.txt")
    r.run("run g --turns 13")
    r.run("report g Veyra --turn 1000-01")
    r.run("report g Ashmark --turn 1000-12")
    r.run("bulletin g")
    r.run("show g")
    r.run("show g Veyra")
    r.run("show g Veyra --as Ashmark")
    r.run("replay g")
    r.run("verify g")


def homebrew(r):
    r.file("homebrew")
    rulebook = r.prepare("rules homebrew --toml")
    sheet = tomllib.loads(rulebook)["sample"]["sheet"]
    r.run("preview homebrew --turns 2")
    r.run("new g --rules homebrew --seed kept")
    r.run("join g -", sheet)
    r.run("join g -", sheet.replace("Vale", "Fen").replace('places = ["Three Bridges"]', ""))
    r.run("template g Vale")
    r.run("submit g Vale -", "lend Fen 10 gold for 2 gold a turn for 8 turns\nbuild 1 Granary")
    r.run("run g")
    r.run("submit g Fen -", "accept deal from Vale")
    r.run("run g --turns 4")
    r.run("report g Vale")
    r.run("show g")
    r.run("show g Vale")
    r.run("explain g Fen gold")
    amended = f"{rulebook}\n[items.Statue]\ncost = {{ gold = 5 }}\n"
    r.run("preview - --power g Vale --turns 1", amended)
    r.run("amend g - --reason statues", amended)
    r.run("amend g - --reason again", amended)
    r.run("replay g")
    r.run("verify g")


def battles(r):
    r.file("battle")
    shutil.copytree(BATTLES, "battles")
    r.run("rules mobs")
    r.run("battle examples land")
    r.run("battle open b battles/ruined-mall.toml --seed kept")
    r.run("battle template b Guards")
    r.run("battle check b Guards battles/ruined-mall-guards.txt")
    r.run("battle submit b Guards battles/ruined-mall-guards.txt")
    r.run("odds b --trials 2 --seed kept")
    r.run("battle run b")
    r.run("battle show b Guards")
    r.run("battle report b Guards")
    r.run("battle map b --as Guards")
    r.run("verify b")

    r.file("war")
    r.run("new g --rules after-ether --start 1001 --seed kept")
    r.prepare("join g -", war.AURELIA)
    r.prepare("join g -", war.BOREALIS)
    r.run("battle engage g Prime")
    r.prepare("gm g -", "because: a feud\nrelation Aurelia to Borealis is war")
    r.run("odds g --force Aurelia Fleet --force Borealis Pickets --trials 2 --seed kept")
    r.run("battle engage g Prime --print")
    r.run("battle engage g Prime --name first")
    r.run("battle settle g first")
    r.run("battle call-off g first")
    r.run("battle engage g Prime --name second --fight")
    r.run("battle result g second")
    r.run("battle settle g second")
    r.run("battle accounts g")
    r.run("show g Borealis")
    r.run("verify g")


def housekeeping(r):
    r.file("housekeeping")
    r.run("games")
    r.run("new g --rules after-ether --start 1001 --seed kept")
    r.run("new g --rules after-ether")
    r.prepare("join g -", AURELIA)
    r.run("deadline g --pause")
    r.run("schedule g Sunday 20:00 --zone Europe/Berlin")
    r.run("schedule g")
    r.run("deadline g --extend '2 days'")
    r.run("deadline g --at 'in 3 hours'")
    r.run("deadline g --pause")
    r.run("deadline g --resume")
    r.run("notices add g gm@example.invalid --gm")
    r.run("notices try g 1")
    r.run("notices list g")
    r.run("notices remove g 1")
    r.run("notices remove g 1")
    r.run("link")
    r.run("invite g Ann --power Aurelia")
    r.run("serve --url nonsense")
    r.run("worker")
    r.run("export g g.jsonl")
    r.run("export g aurelia.jsonl --as Aurelia")
    r.run("verify --file aurelia.jsonl")
    r.run("import aurelia.jsonl --name copy")
    r.run("import g.jsonl --name copy")
    r.run("rebuild copy")
    r.run("backup backup.db")
    r.run("restore backup.db --db restored.db")
    r.run("restore --dice-only")
