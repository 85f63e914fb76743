import Support
import TextTools

/// What holds the full screen until the user has answered.
extension Screen {
    /// A screenful at a time, each until a key is pressed.
    package func show(_ lines: [StyledText], titled title: String) throws {
        for part in lines.chunks(of: height) {
            repeat {
                try draw(part, left: title, right: "any key goes on")
            } while try !nextEvent().isKey
        }
    }

    /// A line typed in the status line, under `lines`. Nil if it is given up.
    package func ask(_ prompt: String, under lines: () -> [StyledText]) throws -> String? {
        var text = ""
        while true {
            try draw(lines(), left: prompt + String(text.suffix(max(1, size.columns - prompt.count - 4))) + "▏")
            switch try nextEvent() {
            case .key(.enter): return text
            case .key(.escape): return nil
            case .key(.backspace): guard text.popLast() != nil else { return nil }
            case .key(.control("u")): text = ""
            case .key(.character(let character)): text.append(character)
            case .key(.paste(let pasted)): text += pasted.singleLine
            default: break
            }
        }
    }

    /// Lets the user pick one of `choices` with the arrow keys. Nil if they leave without one.
    /// - Parameter sign: What stands before the choice at a position.
    package func pick<Choices: RandomAccessCollection<(text: String, note: String)>>(
        among choices: Choices, startingAt start: Int, title: String, sign: (Int) -> StyledText = { _ in "" }
    ) throws -> Int? where Choices.Index == Int {
        var chosen = start
        var top = start - height / 2
        while !choices.isEmpty {
            chosen = chosen.clamped(to: 0...choices.count - 1)
            top = top.clamped(to: chosen - height + 1...chosen).clamped(to: 0...max(0, choices.count - height))
            let width = min(size.columns, 80) - 4
            let lines: [StyledText] = (top..<choices.count).prefix(height).map { position in
                let (text, note) = choices[position]
                let sign: StyledText = sign(position)
                let room = width - sign.width - note.displayWidth - 1
                let style: Style = position == chosen ? .match : []
                return
                    "\(position == chosen ? "›" : " ", style) \(sign)\(text.truncated(to: room).padded(to: room), style) \(note, .dim)"
            }
            try draw(lines, left: title, right: "↑↓ Enter, q back")
            guard case .key(let key) = try nextEvent() else { continue }
            switch key {
            case .enter, .right: return chosen
            case .escape, .left, .character("q"): return nil
            case .down, .character("j"): chosen += 1
            case .up, .character("k"): chosen -= 1
            case .pageDown, .character(" "): chosen += height
            case .pageUp, .character("b"): chosen -= height
            case .home, .character("g"): chosen = 0
            case .end, .character("G"): chosen = choices.count
            default: break
            }
        }
        return nil
    }
}
