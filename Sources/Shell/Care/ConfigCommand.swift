import Model
import Support
import Terminal
import TextTools

extension Command {
    static let config: Command = Command(
        name: "config", group: .care, operands: "[KEY [VALUE]]", takes: .oneOf(Setting.allCases.map(\.rawValue)),
        summary: "Show or change settings.",
        details: "An empty value goes back to the default. A variable such as SHELF_RADIO_URL overrides its setting.",
        examples: ["config", "config nickname Ana", "config mpv-options --ao=pulse"],
        json: #"{"settings":{KEY:VALUE…}}; for one setting, {"key","value"}. Keys and passwords are masked"#,
        takesFlagsAsText: true
    ) { arguments, context in
        var settings = try Settings(in: context.folder)
        func shown(_ setting: Setting) -> String? { settings[setting].map(setting.shown) }
        guard let key = arguments.words.first else {
            return Reply(["settings": .object(Setting.allCases.map { JSON.Member($0.rawValue, JSON(shown($0))) })]) {
                console in
                try Table.print([.fixed, .text(atLeast: 12)], on: console) { table in
                    for setting in Setting.allCases {
                        try table.row([
                            StyledText(setting.rawValue, .bold),
                            shown(setting).map { StyledText($0) } ?? StyledText("not set. \(setting.summary)", .dim),
                        ])
                    }
                }
            }
        }
        guard let setting = Setting(rawValue: key.lowercased()) else {
            let guess = Spelling.nearest(to: key, among: Setting.allCases.map(\.rawValue))
            throw arguments.misuse(
                "there is no such setting", guess.map { "Did you mean \($0)?" } ?? "`config` lists them.")
        }
        if arguments.words.count > 1 {
            try settings.set(setting, to: arguments.words.dropFirst().joined(separator: " "))
            try settings.save(in: context.folder)
            if Environment[setting.variable] != nil {
                context.console.notice("It is saved, but \(setting.variable) is set and overrides it.")
            }
        }
        return Reply(
            ["key": JSON(setting.rawValue), "value": JSON(shown(setting))],
            saying: "\(setting.rawValue, .bold)  \(shown(setting) ?? "not set")")
    }
}
