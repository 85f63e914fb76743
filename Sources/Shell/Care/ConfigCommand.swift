import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let config: Command = Command(
        name: "config", operands: "[KEY [VALUE]]", takes: .oneOf(Setting.allCases.map(\.rawValue)),
        summary: "Show or change settings.",
        details: "An empty value goes back to the default. A variable such as SHELF_RADIO_URL overrides its setting.",
        examples: ["config", "config nickname Ana", "config mpv-options --ao=pulse"],
        json:
            #"{"settings":{KEY:VALUE…}}; for one setting, {"key","value"}. Keys and passwords are masked, but for serve-password when it is named"#,
        takesFlagsAsText: true
    ) { arguments, context in
        let care = context.session.care
        guard let key = arguments.words.first else { return allSettings(try care.settings()) }
        guard let setting = Setting(rawValue: key.lowercased()) else {
            let guess = Spelling.nearest(to: key, among: Setting.allCases.map(\.rawValue))
            throw arguments.misuse(
                "there is no setting \(key.quoted)", guess.map { "Did you mean \($0)?" } ?? "`config` lists them.")
        }
        let value = arguments.words.dropFirst()
        let shown = value.isEmpty ? try care.setting(setting) : try care.set(setting, to: value.joined(separator: " "))
        return Reply(shown.json, saying: "\(setting.rawValue, .bold)  \(shown.value ?? "not set")")
    }

    private static func allSettings(_ settings: [ShownSetting]) -> Reply {
        Reply(settings.json) { console in
            try Table.print([.fixed, .text(atLeast: 12)], on: console) { table in
                for shown in settings {
                    try table.row([
                        StyledText(shown.setting.rawValue, .bold),
                        shown.value.map { StyledText($0) } ?? StyledText("not set. \(shown.setting.summary)", .dim),
                    ])
                }
            }
        }
    }
}
