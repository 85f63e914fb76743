import LibraryStore
import Model
import Support

/// A setting as it may be shown, with keys and passwords masked.
package struct ShownSetting {
    package let setting: Setting
    package let value: String?
}

/// Showing and changing settings.
extension CareUseCases {
    package func settings() throws -> [ShownSetting] {
        let settings = try session.settings
        return Setting.allCases.map { Self.shown($0, in: settings) }
    }

    /// The server's password is shown when it is asked for by name, since Shelf may have made it up.
    package func setting(_ setting: Setting) throws -> ShownSetting {
        let settings: Settings = try session.settings
        return setting == .servePassword
            ? ShownSetting(setting: setting, value: settings[setting]) : Self.shown(setting, in: settings)
    }

    /// An empty value goes back to the default.
    package func set(_ setting: Setting, to value: String) throws -> ShownSetting {
        var settings = try session.settings
        let old: String? = settings[setting]
        try settings.set(setting, to: value)
        try settings.save(in: session.folder)
        // They would otherwise count again if the old password came back.
        if setting == .servePassword && session.folder.signIns.exists { try session.folder.signIns.remove() }
        if Environment[setting.variable] != nil {
            session.operation.report(.notice("It is saved, but \(setting.variable) is set and overrides it."))
        } else if setting == .servePassword {
            remark(onPassword: settings[setting], replacing: old)
        }
        return Self.shown(setting, in: settings)
    }

    private func remark(onPassword new: String?, replacing old: String?) {
        if old != nil {
            let apps: String = new == old ? "" : " Reading apps and KOReader need the new password too."
            session.operation.report(.notice("Every device is signed out of the web page." + apps))
        }
        if let new, new.count < 8 {
            session.operation.report(
                .notice("That password is short, and so easy to guess. Eight characters or more are safer."))
        }
    }

    private static func shown(_ setting: Setting, in settings: Settings) -> ShownSetting {
        ShownSetting(setting: setting, value: settings[setting].map(setting.shown))
    }
}
