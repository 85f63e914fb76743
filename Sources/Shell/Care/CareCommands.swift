import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let backup: Command = Command(
        name: "backup", operands: "[PATH]", takes: .path,
        summary: "Save a snapshot, downloaded files included.",
        details:
            "It is a folder, by default in the library's own `backups`. Books that stay where you keep them are not in it.",
        examples: ["backup", "backup /media/usb/shelf"], json: #"{"path","files"}"#
    ) { arguments, context in
        let snapshot = try context.session.care.backUp(to: arguments.onePath())
        if snapshot.missingCount > 0 {
            context.console.notice(
                "It lacks \(snapshot.missingCount.counted("file")) that the library has lost. See `doctor`.")
        }
        return Reply(snapshot.json, saying: "Backed up to \(snapshot.path.description)")
    }

    static let restore: Command = Command(
        name: "restore", operands: "PATH", takes: .path, summary: "Go back to a snapshot.",
        details:
            "It checks the snapshot, and first saves the present state in `backups`. PATH may also be one of the daily .sqlite files there.",
        examples: ["restore /media/usb/shelf"],
        json: #"{"items","previous"}, where "previous" is the state that was saved"#
    ) { arguments, context in
        let result = try context.session.care.restore(from: arguments.onePath() ?? Path(""))
        if result.missingCount > 0 {
            context.console.notice(
                "\(result.missingCount.counted("downloaded file")) could not be found. See `doctor`.")
        }
        let previous = result.previous.map { " The state before is in \($0)" } ?? ""
        return Reply(result.json, saying: "Restored \(result.itemCount.counted("item")).\(previous)")
    }

    static let doctor: Command = Command(
        name: "doctor", summary: "Check the library, its files and its index.",
        details: "It fails if a fault remains. A missing helper program is only noted.", flags: [fix],
        examples: ["doctor", "doctor --fix"],
        json: #"{"healthy","problems":[{"area","message","remedy","fixed"}…]}"#
    ) { arguments, context in
        let checkup = try context.session.care.check(fixing: arguments.has(fix))
        let faults = checkup.faultCount
        return Reply(checkup.json) { console in
            try console.paged {
                for finding in checkup.findings {
                    let sign: StyledText =
                        finding.isFixed ? "\("✓", .cyan)" : finding.isOnlyNoted ? "\("·", .dim)" : "\("✗", .red)"
                    try console.say(
                        "\(sign) \(finding.message) \(finding.isFixed ? "Mended." : finding.remedy, .dim)", hanging: 2)
                }
                try console.say(
                    faults == 0 ? "The library is in good order." : "\(faults.counted("fault")) found.")
            }
        }.complete(if: faults == 0)
    }

    static let stats: Command = Command(
        name: "stats", summary: "Count what the library holds, and what you have read.",
        examples: ["stats"],
        json:
            #"{"books","songs","stations","videos","favourites","tags","authors","artists","pages","indexed_pages","bookmarks","highlights","heard","bytes":{"library","index","files","backups","cache"},"folder","read":{"books","undated","months":[{"month","books","pages"}…]}}"#
    ) { _, context in
        let stats = try context.session.care.statistics()
        return Reply(stats.json) { console in
            try console.paged {
                try Table.print([.fixed, .number()], indent: 2, on: console) { table in
                    try table.line(StyledText(stats.folder.abbreviated, .heading))
                    for (name, value) in stats.counts {
                        try table.row([StyledText(name.replacing("_", with: " ")), StyledText(value.grouped)])
                    }
                    try table.line(StyledText("On disk", .heading))
                    for (name, value) in stats.sizes { try table.row([StyledText(name), StyledText(value.asSize)]) }
                }
                try ReadingChart(record: stats.read).show(on: console)
            }
        }
    }

    private static let fix: Flag = Flag("--fix", "Mend what can safely be mended. Nothing of yours is deleted.")
}

extension Arguments {
    fileprivate func onePath() throws(Failure) -> Path? {
        guard words.count <= 1, words.first != "" else {
            throw misuse("it takes one path", "Put a path with spaces in quotes.")
        }
        return words.first.map { Path($0) }
    }
}
