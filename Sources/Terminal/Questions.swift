import Glibc
import Support
import TextTools

/// Questions for a person at a terminal. Ctrl-C and Ctrl-D cancel the command that asks.
extension Console {
    package func ask(_ question: String) throws(Failure) -> String {
        try LineEditor.requireLibrary()
        guard case .line(let answer) = LineEditor.read(prompt: "\(question, .bold) ", on: self) else {
            throw .cancelled
        }
        return answer.trimmed
    }

    /// Asks until there is an answer.
    package func insist(on question: String) throws(Failure) -> String {
        while true {
            if let answer = try ask(question).nonEmpty { return answer }
            hint("This one is needed. Ctrl-C cancels.")
        }
    }

    package func confirm(_ question: String) throws(Failure) -> Bool {
        ["y", "yes"].contains(try ask("\(question) [y/N]").lowercased())
    }

    /// The position of the chosen one among `count` numbered choices.
    package func choose(among count: Int) throws(Failure) -> Int {
        while true {
            guard let answer = try ask("Which one? [1-\(count)]").nonEmpty else { throw .cancelled }
            if let number = Int(answer), number >= 1, number <= count { return number - 1 }
            hint("Type a number from 1 to \(count), or just Enter to cancel.")
        }
    }

    /// Any number of typed or pasted lines, up to Ctrl-D or a line with only a full stop.
    package func askForLines(_ subject: String) throws(Failure) -> String {
        try LineEditor.requireLibrary()
        notice("\(subject, .bold) \("Paste or type. End with a line holding only . or with Ctrl-D.", .dim)")
        var lines: [Substring] = []
        while lines.last?.trimmed != "." {
            let (input, isLast) = LineEditor.readPassage(on: self)
            try Cancellation.check()
            switch input {
            case .line(let text): lines += text.isEmpty ? [""] : text.lines
            case .ended: lines.append(".")
            case .cancelled: throw .cancelled
            }
            if isLast && lines.last?.trimmed != "." { lines.append(".") }
        }
        return lines.dropLast().joined(separator: "\n")
    }

    /// What is typed is not shown.
    package func askForSecret(_ question: String) throws(Failure) -> String {
        clearStatus()
        TerminalModes.turnOff(ECHO)
        defer {
            TerminalModes.restoreModes()
            notice("")
        }
        try? Descriptor.standardError.write(StyledText(question + " ", .bold).rendered(inColour: errorUsesColour))
        let typed = try Descriptor.standardInput.read().prefix { $0 != UInt8(ascii: "\n") }
        guard !typed.isEmpty else { throw .cancelled }
        return String(decoding: typed, as: UTF8.self)
    }
}
