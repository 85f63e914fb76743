import Support
import TextTools

/// The installed broker: where its parts are, and what its failures mean.
struct Mosquitto {
    let program: Path

    init() throws(Failure) { program = try Self.tool("mosquitto") }

    static func tool(_ name: String, package: String = "mosquitto") throws(Failure) -> Path {
        guard let program = Environment.program(named: name) else {
            throw Failure(
                .program, "open a room", because: "\(name) is not installed",
                remedy: "Install it with `sudo apt install \(package)`, or set `config broker`.")
        }
        return program
    }

    /// The ways to name the passwords and the rules in a configuration, best first. Version 2.1 has moved both into
    /// plugins, and 3.0 is to drop the options.
    func accessSettings(passwords: Path, rules: Path) -> [String] {
        let options: String = "password_file \(passwords.text)\nacl_file \(rules.text)"
        guard let passwordPlugin = plugin("password_file"), let rulePlugin = plugin("acl_file") else {
            return [options]
        }
        let plugins: String = """
            global_plugin \(passwordPlugin.text)
            plugin_opt_password_file \(passwords.text)
            global_plugin \(rulePlugin.text)
            plugin_opt_acl_file \(rules.text)
            """
        return [plugins, options]
    }

    /// - Parameter output: What the program printed.
    static func failure(of name: String, output: [String], folder: Path) -> Failure {
        let complaint: String? = (output.first { $0.contains("Error") } ?? output.last).map { line in
            // A line of the log begins with the time.
            let text = String(line.drop { $0.isNumber || $0 == ":" }).singleLine
            return text.last == "." ? String(text.dropLast()) : text
        }
        // Shelf has only just written these files, as the same user.
        let isConfined: Bool = complaint?.contains("Unable to open") == true
        let allowance: String = """
            If AppArmor confines it, as on Ubuntu, add the line `"\(folder.resolved ?? folder)/*" r,` to \
            /etc/apparmor.d/local/mosquitto and run `sudo apparmor_parser -r /etc/apparmor.d/mosquitto`.
            """
        return Failure(
            .program, "open a room", because: "\(name) failed" + (complaint.map { " (\($0))" } ?? " without a word"),
            remedy: (isConfined ? allowance : "Check that it runs.") + " With `config broker`, it is not needed.")
    }

    private func plugin(_ name: String) -> Path? {
        let prefix: Path = (program.resolved ?? program).parent.parent
        let libraries: [Path] = ["lib", "lib64"].map { prefix.appending($0) }
        let byMachine: [Path] = libraries.flatMap { (try? $0.children()) ?? [] }.filter { $0.name.contains("-linux-") }
        return (libraries + byMachine).flatMap { [$0, $0.appending("mosquitto")] }
            .map { $0.appending("mosquitto_\(name).so") }.first(where: \.exists)
    }
}
