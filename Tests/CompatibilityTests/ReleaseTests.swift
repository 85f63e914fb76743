import Support
import TestSupport
import Testing

@Suite struct ReleaseTests {
    @Test(arguments: ["0.1.0"], ["format-1", "library", "snapshot", "export"])
    func releasedCommandsGiveTheirReleasedReplies(version: String, start: String) throws {
        let release = Release(version: version)
        let (commands, recordings) = (try release.commands(from: start), try release.recordings(from: start))
        try #require(
            !commands.isEmpty && recordings.map { $0["command"].string } == commands, "Run Scripts/record-release.")

        let home = try Home(of: release)
        for (command, recording) in zip(commands, recordings) {
            let (outcome, errors) = try home.run(command)
            let differences = ["status", "replies", "files"].flatMap {
                outcome[$0].differences(from: recording[$0], at: $0)
            }
            if !differences.isEmpty {
                Issue.record("From \(start): \(command)\n\(differences.prefix(8).joined(separator: "\n"))\n\(errors)")
            }
        }
    }

    @Test(arguments: [
        (#"{"a":1}"#, #"{"b":2,"a":1.0}"#, true),
        (#"{"a":1}"#, #"{"a":"1"}"#, false),
        (#"{"a":null}"#, "{}", false),
        ("{}", "[]", false),
        (#"{"text":"a\n\n4"}"#, #"{"text":"a","margins":"4"}"#, true),
        (#"{"text":"a\n\n4"}"#, #"{"text":"a","margins":""}"#, false),
        ("[1,2]", "[2,1]", false),
        ("[1]", "[1,2]", false),
        (#"["\u00e9"]"#, #"["e\u0301"]"#, false),
        (#"["<text>","<size>"]"#, #"["a",7]"#, true),
        (#"["<text>"]"#, "[null]", false),
        (#"["<size>"]"#, #"["7"]"#, false),
        (#"{"<includes>":[2]}"#, "[1,2]", true),
        (#"{"<includes>":[3]}"#, "[1,2]", false),
    ])
    func aReplyMayOnlyGainKeys(recorded: String, reply: String, isAccepted: Bool) throws {
        #expect(try JSON(parsing: reply).differences(from: JSON(parsing: recorded), at: "").isEmpty == isAccepted)
    }
}
