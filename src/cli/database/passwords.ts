const IN_PARAMETER = /(?<=[?&]\w{0,9}password=)[^&\n]*/gi;
/** To the last @, since a password may hold any mark that should have been escaped. */
const BEFORE_HOST = /(?<=:\/\/[^\s:/]{0,256}:).*(?=@)/g;
/** As in 'host=db password=secret', with which one engine reads from another. */
const IN_SETTINGS = /(?<=\bpassword=)(?:''.*?''|[^\s']+)/gi;

/** Any text, with the passwords of its URLs and connection strings hidden. */
export function withoutPasswords(text: string): string {
  const hidden = text.replace(IN_PARAMETER, "***").replace(BEFORE_HOST, "***");
  return /\b(?:host|dbname)=/.test(text) ? hidden.replace(IN_SETTINGS, "***") : hidden;
}
