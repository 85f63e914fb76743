import Model
import Support

/// Completion for the user's own shell, generated from the command table.
enum CompletionScript: String, CaseIterable {
    case bash, zsh, fish

    var text: String {
        switch self {
        case .bash: Self.bashScript
        case .zsh: Self.zshScript
        case .fish: Self.fishScript
        }
    }

    private static var valueFlags: [String] {
        (Flag.common + Command.table.flatMap(\.flags)).filter { $0.valueName != nil }.flatMap {
            [$0.name, $0.alias].compactMap { $0 }
        }.uniqued()
    }

    private static let detailKeys: [String] = DetailEdit.usualNames.map { $0 + "=" }

    private static var families: [(word: String, members: [String])] {
        Command.firstWords.map { ($0, Command.family($0).compactMap(\.words.last)) }.filter { !$0.1.isEmpty }
    }

    /// What bash and zsh share: given the earlier `$typed` words, `$previous` and `$current`, it sets `$offers`,
    /// where `/` stands for file names.
    private static var decision: String {
        func offers(_ operand: Operand) -> String {
            switch operand {
            case .path: "/"
            case .oneOf(let choices): choices.joined(separator: " ")
            case .field: FieldNames.sortable.joined(separator: " ")
            case .detail: detailKeys.joined(separator: " ")
            case .command: (Command.firstWords + Command.helpTopics).joined(separator: " ")
            case .renaming: Renaming.Subject.allCases.map(\.rawValue).joined(separator: " ")
            default: ""
            }
        }
        func branch(_ pattern: String, flags: [Flag], operands: String) -> String {
            let values = (flags + Flag.common).filter { $0.valueName != nil }.map {
                "\($0.name)) offers='\(offers($0.value))' ;; "
            }
            let names = (flags + Flag.common).map(\.name).joined(separator: " ")
            return
                "        \(pattern))\n            flags='\(names)'\n            case $previous in \(values.joined())*) offers='\(operands)' ;; esac ;;"
        }
        // The first pattern that fits counts, and that of `list` fits `list add` too.
        let branches: [String] =
            families.map { branch("'\($0.word) '", flags: [], operands: $0.members.joined(separator: " ")) }
            + Command.table.sorted { $0.words.count > $1.words.count }.map { command in
                let patterns = ([command.name] + command.aliases).map { "'\($0) '*" }.joined(separator: "|")
                return branch(patterns, flags: command.flags, operands: offers(command.takes))
            } + [branch("''", flags: [], operands: offers(.oneOf(Command.firstWords)))]
        return """
                local word last= line= flags= offers=
                for word in "${typed[@]}"; do
                    case $last in \(valueFlags.joined(separator: "|"))) ;; *) [[ $word == -* ]] || line+="$word " ;; esac
                    last=$word
                done
                case $line in
            \(branches.joined(separator: "\n"))
                esac
                [[ $current == -* ]] && offers=$flags
            """
    }

    private static var bashScript: String {
        """
        _shelf() {
            local typed=("${COMP_WORDS[@]:1:COMP_CWORD-1}") previous=${COMP_WORDS[COMP_CWORD-1]} current=${COMP_WORDS[COMP_CWORD]}
        \(decision)
            COMPREPLY=()
            if [[ $offers == / ]]; then compopt -o default; else COMPREPLY=($(compgen -W "$offers" -- "$current")); fi
            if [[ $offers == *= ]]; then compopt -o nospace 2>/dev/null || :; fi
        }
        complete -F _shelf shelf
        """
    }

    private static var zshScript: String {
        """
        #compdef shelf
        _shelf() {
            local -a typed=("${(@)words[2,CURRENT-1]}")
            local previous=${words[CURRENT-1]} current=${words[CURRENT]}
        \(decision)
            if [[ $offers == / ]]; then _files; elif [[ $offers == *= ]]; then compadd -S '' -- ${=offers}; else compadd -- ${=offers}; fi
        }
        if [[ $funcstack[1] == _shelf ]]; then _shelf "$@"; else compdef _shelf shelf; fi
        """
    }

    private static var fishScript: String {
        func quoted(_ text: String) -> String {
            "'" + text.map { "\\'".contains($0) ? "\\\($0)" : String($0) }.joined() + "'"
        }
        func offers(_ operand: Operand) -> String {
            if operand == .field { return offers(.oneOf(FieldNames.sortable)) }
            if operand == .detail { return offers(.oneOf(detailKeys)) }
            if operand == .renaming { return offers(.oneOf(Renaming.Subject.allCases.map(\.rawValue))) }
            if case .oneOf(let choices) = operand { return " -a " + quoted(choices.joined(separator: " ")) }
            return operand == .path
                ? " -F"
                : operand == .command
                    ? " -a " + quoted((Command.firstWords + Command.helpTopics).joined(separator: " ")) : ""
        }
        func rule(_ flag: Flag, _ condition: String = "") -> String {
            "complete -c shelf\(condition) -l \(flag.name.dropFirst(2))\(flag.valueName == nil ? "" : flag.value == .path ? " -r" : " -x")"
                + "\(offers(flag.value)) -d \(quoted(flag.summary))"
        }
        func after(_ pattern: String) -> String { " -n " + quoted("__shelf_line \"\(pattern)\"") }
        let rules: [String] = Command.table.flatMap { command in
            let before = command.words.dropLast().map { $0 + " " }.joined()
            let inside = after(command.name + " *")
            return ["complete -c shelf\(after(before)) -a \(command.words.last ?? "") -d \(quoted(command.summary))"]
                + (offers(command.takes).nonEmpty.map { ["complete -c shelf\(inside)\($0)"] } ?? [])
                + command.flags.map { rule($0, inside) }
        }
        return """
            function __shelf_line
                set -l line ''
                set -l last ''
                for word in (commandline -opc)[2..]
                    contains -- $last \(valueFlags.joined(separator: " ")); or string match -q -- '-*' $word; or set line "$line$word "
                    set last $word
                end
                string match -q -- $argv[1] "$line"
            end
            complete -c shelf -f
            \((Flag.common.map { rule($0) } + families.map { "complete -c shelf\(after("")) -a \($0.word)" } + rules).joined(separator: "\n"))
            """
    }
}
