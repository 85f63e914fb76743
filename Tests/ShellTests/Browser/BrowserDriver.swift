import Support
import TestSupport
import TextTools

extension ShelfProgram {
    /// Four books without files, as ids 1 to 4, and a station.
    static func withBooksToBrowse() throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        let lines = [
            #"add book --title "Bell Buoys" --author "Ana Vell" --tag sea"#, #"add book --title "Cliff Paths""#,
            #"add book --title "Dune Grass" --author "Ivo Brandt""#,
            #"add book --title "Anchor Chains" --author "Ana Vell" --tag sea --tag iron"#,
            #"add station --title "Harbour Night" --url http://127.0.0.1:9/night --tag jazz"#,
        ]
        try shelf.run(input: lines.joined(separator: "\n"))
        return shelf
    }
}

extension PseudoTerminal {
    static func browsing(_ shelf: ShelfProgram, _ query: [String] = [], columns: UInt16 = 160) throws -> PseudoTerminal
    {
        let terminal = try PseudoTerminal(shelf, ["browse"] + query, columns: columns, rows: 30)
        try terminal.expect("q quit")
        return terminal
    }

    /// Types the keys, and returns the first screen after that which shows all of `texts`.
    @discardableResult
    func press(_ keys: String, until texts: String...) throws -> [String] {
        try type(keys)
        while true {
            let screen = try nextFrame()
            if texts.allSatisfy({ screen.contains($0) }) { return screen.lines.map(String.init) }
        }
    }
}

extension [String] {
    /// The first word of each title in the pane of items.
    var listed: [String] {
        compactMap { line in
            let panes = line.split(separator: "│", omittingEmptySubsequences: false)
            return panes.count < 2 ? nil : panes[1].split { !$0.isLetter }.first.map(String.init)
        }
    }
}
